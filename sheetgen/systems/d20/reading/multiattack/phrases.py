"""The words and phrases that the Multiattack grammar knows."""

from sheetgen.systems.prose.amounts import NUMBER_WORDS


def split_at_bars(text: str) -> tuple[str, ...]:
    """The phrases between the bars."""
    return tuple(phrase.strip() for phrase in text.split("|"))


def combined(*lists: str) -> tuple[str, ...]:
    """Every phrase that takes one choice from each list in turn."""
    phrases = [""]
    for choices in lists:
        phrases = [f"{phrase} {choice}".strip() for phrase in phrases for choice in split_at_bars(choices)]
    return tuple(phrases)


PRONOUNS = split_at_bars("it | he | she | they | you")
POSSESSIVES = split_at_bars("its | it's | his | her | their | your | the")
MODALS = split_at_bars("can | may | will | is able to")
NEGATIONS = split_at_bars("can't | cannot | can not | may not | never | can never | doesn't | does not")
ALSO = split_at_bars(
    "then | also | and | additionally | in addition | afterward | afterwards | next | finally | after that"
)
INSTEAD = split_at_bars("or | alternatively | alternately | instead | otherwise | as an alternative")
IDLE_OPENINGS = split_at_bars(
    "first | as an action | on its turn | each turn | each round | on each of its turns | immediately"
    "| in melee | at range | in melee combat"
)

MAKE = (
    *split_at_bars("make | makes | making | take | takes | get | gets | has | perform | performs | delivers"),
    *combined("follow | follows", "up | it up | this up | this | that |", "with"),
    *split_at_bars("unleashes | finishes with | opens with"),
)
USE = split_at_bars(
    "use | uses | activate | activates | manifest | manifests | invoke | invokes | wields | breathes"
)
CAST = split_at_bars("cast | casts")
SHOOT = split_at_bars("throw | throws | hurl | hurls | shoot | shoots | fire | fires | looses")
# These tell how it strikes, so they do not mean just any attack.
STRIKE_SO = split_at_bars(
    "stabs | slashes | lashes | rakes | bashes | jabs | thrusts | smashes | swipes | snaps"
)
STRIKE = (
    split_at_bars("attack | attacks | strike | strikes | swing | swings | lashes out") + SHOOT + STRIKE_SO
)
# After "and", these names are verbs. "Claws" may as well be a plural that has lost its count.
NAMES_AS_VERBS = split_at_bars(
    "bites | stings | gores | kicks | stomps | constricts | swallows | rams | pecks"
)
ORDINALS = combined("the", "first | second | third | fourth | last | other")
VERBS = MAKE + USE + CAST + STRIKE
MOVES = (
    *split_at_bars("move | moves | fly | flies | swims | teleport | teleports | disengages | hides | jumps"),
    *combined("take | takes", "the", "dash | disengage | dodge | hide | help"),
)
REPLACE = split_at_bars(
    "replace | replaces | substitute | substitutes | swap | exchange | trade | forgo | forego | give up"
)
IN_PLACE_OF = split_at_bars("in place of | instead of | in lieu of | rather than | in the place of")

TIMES = {"once": 1, "twice": 2, "thrice": 3}
ONE_ATTACK = split_at_bars("attack | strike | swing | shot | attack roll | action | atk")
ATTACKS = split_at_bars("attacks | strikes | swings | shots | blows | attack rolls | atks")
IDLE_ADJECTIVES = split_at_bars(
    "other | additional | more | extra | separate | single | total | basic | quick | different | natural"
)
KINDS = split_at_bars("melee | ranged | weapon | spell")
TARGET = "target | creature | opponent | foe | enemy"
TARGETS = "targets | creatures | opponents | foes | enemies"
LIMBS = "head | heads | arm | arms | hand | hands | limb | limbs"
BODY_PARTS = split_at_bars(f"{LIMBS} | mouth | mouths | maw | maws | tentacle | tentacles | eye | eyes")
ANY_MIX = combined("in | using | with |", "any | a", "combination | mix")
ONE_OF_EACH = combined("one | one attack | once", "of | with", "each")
MIX_OF_THEM = combined(
    "any | a | some", "combination | mix", "thereof | of them | of the two | of these | of both |"
)

CONDITIONS = split_at_bars(
    "if | when | whenever | while | unless | provided | as long as | so long as | for each | for every"
    "| every other round | every other turn | on its first turn | on the first round | at half hit points"
    "| until | as a bonus action | as a reaction | on a hit | on a miss | once per day | during"
)
# What these do is no part of the creature's own round.
OTHERS_ACTING = split_at_bars(
    "its reaction | their reaction | an ally | one ally | its rider | its mount | the target can then"
)
EDGES = split_at_bars("advantage | disadvantage")
AVAILABLE = (
    *combined(
        "if | when", "it is | it's | it has | they are |", "available | able | possible | recharged | charged"
    ),
    *combined("if | when", "it | he | she | they", "can | is able | is able to | can do so"),
    *split_at_bars("if able to | if it recharges"),
)
EACH_TURN = combined(
    "per | each | a | on its | on his | on her | on their | on your | in a | in one | on each | every"
    "| in a single | during its | during his | during her | during their",
    "turn | round",
)
_WHEN = "before | after | before or after | between | before , between , or after"
# None of these changes what one target takes.
IDLE_ENDINGS = (
    *AVAILABLE,
    *EACH_TURN,
    *combined("against | at | on |", "the same | a single | one | a", TARGET),
    *combined("against | at", "the same or different | one or more | one or two | any", TARGETS),
    *combined("against |", "every | each", "hostile | enemy |", TARGET, "in its space | in its spaces"),
    *combined("against", "one | a single", TARGET, "or | or against", "two different", TARGETS),
    *combined(
        "which | they", "can | may", "target | be against", "the same or different | different", TARGETS
    ),
    *combined("either |", _WHEN, "attacking | doing so | it attacks"),
    *combined("either |", _WHEN, "making | it makes |", "these | those | its | his | her | the", "attacks"),
    *combined("in", "rapid | quick | swift |", "succession"),
    *combined("in any order | in the order", "it chooses | it likes | it wishes | of its choice"),
    *split_at_bars(
        "in a row | at once | simultaneously | beforehand | before or after | in melee | at range"
    ),
    *split_at_bars("melee only | ranged only | with each attack action | per attack action"),
    *combined("one per", LIMBS),
    *combined(
        "whenever | when", "it takes | he takes | she takes | they take | you take", "the attack action"
    ),
    *combined("one | once | two | twice", "with | from | for", "each | each of its", LIMBS),
    *split_at_bars(
        "in any order | in either order | as an action | instead of once | rather than once | in total"
    ),
    *split_at_bars(
        "first | as well | of its choice | within reach| as part of its multiattack | as part of this action"
    ),
)
ANOTHER_TARGET = (*combined("a different | a separate | another | a second", TARGET), "another")
SEVERAL_TARGETS = combined("two | three | four |", "different | separate", TARGETS)
SAME_TARGET = combined("against | at | on |", "the same | a single | one", TARGET)
RESTRICTING = split_at_bars(
    "only | not | no | none | never | cannot | can't | except | fewer | must | neither | nor"
)

# These cannot be part of a subject, or of a name that the creature does not have.
RESERVED = frozenset(
    (
        *NUMBER_WORDS,
        *TIMES,
        *PRONOUNS,
        *POSSESSIVES,
        *MODALS,
        *MAKE,
        *USE,
        *CAST,
        *REPLACE,
        *KINDS,
        *EDGES,
        *RESTRICTING,
        *CONDITIONS,
        *ALSO,
        *INSTEAD,
        *split_at_bars("atk | atks"),
        *split_at_bars(
            "attack | attacks | times | dozen | several | many | few | half | both | each | every | all"
        ),
        *split_at_bars(
            "a | an | any | either | another | other | same | different | more | this | that | these"
        ),
        *split_at_bars(
            "with | using | to | of | in | on | at | as | by | for | per | from | against | plus | but | up"
        ),
        *split_at_bars(
            "before | after | followed | which | is | are | be | like | x | target | damage | depending"
        ),
        *split_at_bars("replaced | substituted | swapped | used | made | combination"),
        *split_at_bars(
            "move | moves | flies | teleports | equal | though | although | rather | them | those | ability"
        ),
    )
)
