"""The topics of the d20 games' reference, and how they fill the four panels of a standard screen."""

from sheetgen.systems.screens import HOUSE_RULES, PARTY, ScreenPlan

_TOPICS = {
    "conditions": "Conditions",
    "actions": "Actions",
    "combat": "Combat",
    "cover": "Cover and concealment",
    "grappling": "Grappling and maneuvers",
    "concentration": "Concentration and casting",
    "dying": "Dying and healing",
    "dcs": "Checks and DCs",
    "light": "Light and vision",
    "falling": "Falling and suffocating",
    "travel": "Travel",
    "charts": "Using the charts",
}

FIFTH_SCREEN = ScreenPlan(
    _TOPICS,
    panels=(
        ("conditions", "concentration", "dying"),
        (PARTY, HOUSE_RULES, "actions", "cover", "grappling", "charts"),
        ("combat",),
        ("dcs", "light", "falling", "travel"),
    ),
)
PATHFINDER_SCREEN = ScreenPlan(
    {**_TOPICS, "monsters": "Monster rules", "feats": "Combat feats"},
    panels=(
        ("conditions",),
        ("actions", "grappling", "concentration", "dying"),
        (PARTY, HOUSE_RULES, "combat", "cover", "falling"),
        ("dcs", "light", "travel", "charts"),
    ),
)
