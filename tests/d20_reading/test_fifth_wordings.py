"""Generated 5e actions: any wording gives its numbers back, and no run of tokens raises."""

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sheetgen.systems.d20.marks import Status
from sheetgen.systems.d20.reading.fifth import read_action
from sheetgen.systems.prose.passage import Passage

HEADS = (
    "Melee Weapon Attack: {} to hit, reach 5 ft., one target. Hit: ",
    "*Ranged Spell Attack:* {} to hit, range 30/60 ft., one creature it can see. *Hit:* The target takes ",
    "Melee or Ranged Attack Roll: {} (with Disadvantage at dusk), reach 10 ft. or range 20 ft. ",
    "Melee Weapon Attack. {} to hit reach 5' one target. Hit: ",
    "{} to hit, ",
    "{} vs AC; ",
    "Atk {}, Dmg ",
)
FIGURES = (
    "9 ({dice}) {type} damage",
    "{dice} {type}",
    "{dice} (9) {type} dmg",
    "({dice}) points of {type} damage",
)
FURTHER = (
    ", and the target takes {} at the start of each of its turns.",
    " plus {} if the target is prone.",
    " plus {} against giants.",
    ". The target must succeed on a DC 11 Strength saving throw or take {}.",
    ". Wibble wobble {} wub.",
)
SAVES = ("DC {dc} {save} saving throw", "{save} save (DC {dc})", "DC{dc} {save} save")
HALVED = (
    "Each creature makes a {save}, taking {damage} on a failed save, or half as much on a successful one.",
    "Each creature takes {damage}, or half damage with a successful {save}.",
    "All take {damage} and fall; a successful {save} halves the damage.",
    "Each makes a {save}. On a success, it takes half damage. On a failure, it takes {damage}.",
    "{save}. Failure: {damage}. Success: Half damage.",
    "20-ft. cone, {damage} ({save} for half)",
    "Whenever it rolls on a foe, that makes a {save}, taking {damage} on a failure or half on a success.",
)
AVOIDED = (
    "Each creature must succeed on a {save} or take {damage}, and its speed is halved.",
    "Each creature takes {damage} unless it succeeds on a {save}.",
    "{save}. Failure: {damage}. Success: The target moves half its Speed.",
    "Each creature takes {damage}, or no damage with a successful {save}.",
    "{damage} ({save} negates)",
)
PIECES = (
    "Melee Weapon Attack:|Atk|+5|-|to hit|reach 5 ft.|one target|Hit:|Miss:|7 (1d8 + 3)|"
    "2d6|1d0|3|99999999999|fire|damage|plus|or|and|if|half|1/2|the|takes|DC 12|Dex|save|on a failure|"
    "Hit or Miss:|Success:|negates|(|)|,|.|;|x2|/|ongoing|die|attack|Fire Breath.|not|in|hp|loses"
)

rolls = st.tuples(st.integers(1, 20), st.sampled_from([4, 6, 8, 12]), st.integers(0, 9))
parts = st.tuples(rolls, st.sampled_from(["slashing", "fire", "cold", "necrotic"]))


def worded(data, part):
    (count, sides, flat), kind = part
    plus = data.draw(st.sampled_from(["+", " + "]))
    dice = f"{count}d{sides}" + f"{plus}{flat}" * bool(flat)
    return data.draw(st.sampled_from(FIGURES)).format(dice=dice, type=kind)


def numbers(damage):
    return [(part.dice.bounds, part.type) for part in damage]


def meant(typed):
    return [((count + flat, count * sides + flat), kind) for (count, sides, flat), kind in typed]


@seed(11)
@given(st.data(), st.sampled_from(HEADS), st.integers(-3, 19), st.lists(parts, min_size=1, max_size=3), parts)
def test_an_attack_reads_back_and_further_damage_is_named(data, head, bonus, typed, further):
    joiner = data.draw(st.sampled_from([" plus ", ", plus ", " + "]))
    text = head.format(f"{bonus:+}") + joiner.join(worded(data, part) for part in typed)
    text += data.draw(st.sampled_from(FURTHER)).format(worded(data, further))
    reading = read_action("Hook", Passage.of(text))
    ((attack, _),) = reading.routines[0].attacks
    assert (attack.bonuses, numbers(attack.damage), attack.conditional) == ((bonus,), meant(typed), False)
    (name,) = attack.left_out
    assert name.startswith(f"{further[0][0]}d{further[0][1]}")
    assert [mark.note for mark in reading.marks if mark.status is Status.NAMED] == [name]


@seed(11)
@given(
    st.data(),
    st.sampled_from(HALVED + AVOIDED),
    st.integers(8, 30),
    st.sampled_from(["Dexterity", "Con", "WIS"]),
    st.lists(parts, min_size=1, max_size=2),
)
def test_a_save_reads_back(data, wording, dc, ability, typed):
    save = data.draw(st.sampled_from(SAVES)).format(dc=dc, save=ability)
    text = wording.format(save=save, damage=" plus ".join(worded(data, part) for part in typed))
    (effect,) = read_action("Flare", Passage.of(text)).effects
    assert (effect.dc, effect.save, effect.half_on_save) == (dc, ability[:3].lower(), wording in HALVED)
    assert (numbers(effect.damage), effect.left_out) == (meant(typed), ())


@seed(11)
@settings(max_examples=300)
@given(
    st.sampled_from(["", HEADS[0].format("+5")]), st.lists(st.sampled_from(PIECES.split("|")), max_size=14)
)
def test_no_run_of_tokens_raises(opening, pieces):
    text = opening + " ".join(pieces)
    reading = read_action("Hook", Passage.of(text))
    assert all(0 <= mark.span.start < mark.span.end <= len(text) for mark in reading.marks)
