"""The standard critical deck, in this game's terms."""

CRITICAL_WORDING = {
    "Bleeding": "The target takes **1d6 persistent bleed** as each of its turns ends, "
    "until it passes a DC 15 flat check or is healed to full.",
    "Extra Damage": "Roll **one more weapon die**, and add it after doubling.",
    "Stunned": "The target is **stunned 3**: it cannot act, and loses its next three actions.",
    "Knockdown": "The target falls **prone**: off-guard, and −2 to its attacks. Standing takes an action.",
    "Unbalance": "The target is **slowed 1** and **off-guard** until the end of its next turn.",
    "Funny Bone": "One limb is **useless for this fight**. An arm drops what it holds; "
    "a leg halves Speed. Any magical healing ends it.",
    "Crippled": "One limb is **useless until** *regenerate* or a week of long-term rest. "
    "An arm holds nothing; a leg halves Speed.",
    "Killed": "The target is **dead**, with no dying and no recovery checks.",
}
