"""The topics of the reference, and how they fill the four panels of the standard screen."""

from sheetgen.systems.screens import HOUSE_RULES, PARTY, ScreenPlan

SCREEN = ScreenPlan(
    {
        "conditions": "Conditions",
        "actions": "Actions",
        "skills": "Skills in a fight",
        "cover": "Cover and ground",
        "checks": "Checks and damage",
        "dying": "Dying and healing",
        "dcs": "DCs",
        "senses": "Light and senses",
        "attitudes": "Attitudes",
        "monsters": "Monster abilities",
        "charts": "Using cards and charts",
    },
    panels=(
        ("conditions",),
        ("actions", "skills", "cover"),
        (PARTY, HOUSE_RULES, "checks", "dying"),
        ("dcs", "senses", "attitudes", "charts"),
    ),
)
