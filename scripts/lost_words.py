"""Checks that a monster's panel on an encounter sheet loses nothing. `check_books.py` and the tests use it.

Text that no row claims must be on the panel word for word. Of the text that a row claims, every number and
every word must be in that ability's own rows, unless it is one of the few `STOCK_WORDS`.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

from sheetgen.blocks import texts_in
from sheetgen.problems import KeyPath
from sheetgen.systems.context import Foe, HouseRules, ResolvedEntry
from sheetgen.systems.d20.analysis.fight import FoeAnalysis
from sheetgen.systems.d20.blocks.panel_maneuvers import is_in_a_maneuver
from sheetgen.systems.d20.blocks.rows import ability_prose, ability_rows
from sheetgen.systems.d20.combatant import Monster
from sheetgen.systems.d20.model import D20Creature
from sheetgen.systems.d20.short_forms import ShortForm
from sheetgen.systems.d20.vocabulary import ACTION_KEYS
from sheetgen.systems.registry import SYSTEMS

# What a row's columns, its band and its fixed wordings say without printing it
STOCK_WORDS = frozenset(
    """
    a an the this that it its itself his her him their they s of to on at in into for from with by as and or
    if is are be become becomes has have can may must then
    melee ranged range weapon attack roll hit reach ft feet foot long wide one target creature creatures
    victim each all any every area line cone within originating choice see
    damage points plus take takes taking much dealt knocked fall falls condition conditions
    dc save saves saving throw succeed make makes failure failed fails success successful subjected following
    effect strength dexterity constitution intelligence wisdom charisma fortitude reflex
    repeat repeats end turns ending affected next automatically dcs fail action start t
    used wielded when both two hands until grapple ends exhales breathes spits frequency usable once
    uses x using same spellcasting ability
    """.split()  # noqa: SIM905
)
LEGENDARY_RULE = frozenset(
    "legendary actions choosing options option below only time another turn regains spent".split()  # noqa: SIM905
)
# These are not for a fight, or are in the tracker, or are what a panel gives where nothing is said.
STATS_OFF_THE_PANEL = ("Environment", "Organization", "Treasure", "Source", "XP", "CMD", "Space")
# "dragon", "2" or "d"
WORD = re.compile(r"[^\W\d_]+|[0-9]+")
# The stop and the space of "it dies. The", a line break, or where a panel adds feet to "its speed"
SENTENCE_END = re.compile(r"[.:] |\n|(?<=[Ss]peed) ")
# These are left off if they only name traits that are printed, so each name and range is sought by itself.
LISTS_OF_TRAITS = (("stats", "SQ"), ("stats", "Aura"))
# The bracket or the comma of "fear (30 ft.), stench"
LIST_ITEM_END = re.compile(r"[,()]")
# A critical of ×2, one attack, a cost of one action, "Recharges after a Short or Long Rest", which is
# "1/short rest", and whoever the rule of legendary actions is told of
UNDERSTOOD = re.compile(
    r"/[x×]2\b|^1 |Costs 1|(?i:recharges? after a)|^[\w ]+?(?= can take [1-9] legendary| regains spent)"
)
# "passive Perception 12" or "Perception +4", which the tracker has
PERCEPTION = re.compile(r"(?:passive )?perception [+-]?[0-9]+$", re.I)


def lost_words(monster: Monster) -> Iterator[str]:
    """A line for each thing that is typed, and is not on the monster's panel."""
    entry = monster.entry
    views = SYSTEMS[monster.ruleset.name].load_views().fight
    analysis = views.analyse([Foe(ResolvedEntry(entry, HouseRules(charts="none")), 1)], [])
    monster = analysis.foes[0].group.monster
    parts = views.parts(analysis).foes[0]
    page = f" {' '.join(_words(' '.join(texts_in((parts.headline, parts.panel)))))} "

    spans = [span for form in monster.short_forms for span in form.carried]
    for listing in monster.spellcasting:
        if listing.list.stands_for_text:
            spans += listing.list.spans
            names = [listing.list.remark, *(casting.name for casting in listing.castings)]
            yield from (f"lacks {name!r}" for name in names if not _has(page, name))
    for key, text in _texts(entry):
        position = 0
        for start, end in [*sorted((s.start, s.end) for s in spans if s.key == key), (len(text), len(text))]:
            divider = LIST_ITEM_END if key in LISTS_OF_TRAITS else SENTENCE_END
            sentences = divider.split(text[position:start])
            yield from (f"lacks {sentence!r}" for sentence in sentences if not _has(page, sentence))
            position = max(position, end)
    for form in monster.short_forms:
        yield from _lost_by_rows(form, analysis.foes[0], page)


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", re.sub("[¹²³⁴]", "", text))
    return WORD.findall(text.replace("×", "x").lower())


def _has(page: str, text: str) -> bool:
    return not _words(text) or f" {' '.join(_words(text))} " in page


def _texts(entry: D20Creature) -> Iterator[tuple[KeyPath, str]]:
    for key in ("melee", "ranged"):
        for number, line in enumerate(getattr(entry, key)):
            yield (key, number), line
    yield ("special_attacks",), entry.special_attacks
    for key in ("trait", *ACTION_KEYS):
        for number, feature in enumerate(getattr(entry, key)):
            yield (key, number, "text"), feature.text
    for label, text in entry.stats.items():
        if label not in STATS_OFF_THE_PANEL:
            yield ("stats", label), PERCEPTION.sub("", text) if label == "Senses" else text
    for key in ("immunities", "resistances", "vulnerabilities"):
        yield from (((key,), text) for text in getattr(entry, key))
    yield ("dr",), entry.dr


def _lost_by_rows(form: ShortForm, foe: FoeAnalysis, page: str) -> Iterator[str]:
    if form.is_spell_list:
        return
    monster = foe.group.monster
    entry = monster.entry
    rows = ability_rows(form, monster, on_sheet=True)
    for row, short in zip(rows, form.rows, strict=True):
        texts = [row.name, *row.effect.split("; "), row.roll, row.more]
        if is_in_a_maneuver(short, foe):
            # The row of the grab has it, in other words.
            texts = [row.name, *(str(part.dice) for part in short.roll.damage), short.outcome]
        if not all(_has(page, text) for text in texts):
            yield f"lacks the row {row.name!r}"
    printed = Counter(_words(" ".join(texts_in((rows, ability_prose(form))))))
    understood = {*STOCK_WORDS, *_words(entry.name)}
    claimed = [span.text_in(entry) for span in form.carried]
    kind, *number = form.place.key
    if kind in ("trait", *ACTION_KEYS):
        claimed.append(getattr(entry, str(kind))[number[0]].name)
    if kind == "legendary_action":
        understood |= {*LEGENDARY_RULE, str(monster.legendary_uses)}
    if kind in ("special_attacks", "stats"):
        understood.update(*(_words(trait.name) for trait in entry.trait))

    words = Counter(word for text in claimed for word in _words(UNDERSTOOD.sub("", text)))
    lost = []
    for word, count in words.items():
        # A number must be there as often as it was typed, but a line may give one attack twice.
        needed = count if word.isdigit() and kind not in ("melee", "ranged") else 1
        if printed[word] < needed and understood.isdisjoint({word, word.removesuffix("s")}):
            lost.append(word)
    if lost:
        yield f"loses {', '.join(lost)} of {' '.join(claimed)!r}"
