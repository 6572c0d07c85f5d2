"""What the commands print in the terminal. Nothing is laid out."""

import shlex
import shutil

import pytest

from tests.platforms import not_on_windows
from tests.reference.references import ROOT, compact_json, folder_text, plain_text, transcript

pytestmark = not_on_windows("paths in messages differ from the stored ones")

SAMPLES = ROOT / "tests" / "importers" / "samples"

ODDS = {
    "roll": ["2d4", "4d6kh3", "'1d20!+2'", "'3d10>=7'", "'(2dF+5)/2'"],
    "effect": [
        "8d6",
        "1d8+6 --attacks 3 --critical 2 --barrier 4 --midpoint up --spread d10 --second-chances 1",
        "2d6+4 --critical 2 --system 5e --one-roll 9",
        "3d6 --critical 3 --location 2 --location-replaces-criticals --no-curve --ratio 1/4 --unconfirmed",
    ],
    "attack": [
        "'bite +9 (1d4+4 plus 1d4 fire), claw +9 (1d3 plus grab)' --ac 20 --dr 5/magic --resist 'fire 2'",
        "'+1 knife +8/+3 (1d3/19-20) or ray +4 touch (1d4 plus 1d4 bleed)' --ac 18 --touch-ac 11",
        "'Melee Weapon Attack: +5 to hit. Hit: 5 (1d4 + 3) cold damage.' --ac 15 --advantage --resist cold",
        "'club +2 (1d4)' --ac 12 --system 5e --disadvantage",
        "'pin +1 (1d2)' --ac 12 --dr 10",
    ],
    "save": [
        "--bonus 4 --dc 15",
        "--bonus 4 --dc 16 --threat 3 --error 2 --chain both --less-than-half",
    ],
    "dying": [
        "--bonus 4",
        "--bonus 4 --hits 2 --wounds 1 --wound-penalty 2 --dc 12 --failures-to-die 2 --chain threats",
    ],
    "pool": ["--wounds 3 --dice 2", "--wounds 4 --dice 4 --target 7 --dr 2"],
}

WRONG_CALLS = [
    "",
    "crads",
    "cards --colour red",
    "cards nowhere.toml",
    "cards --size huge",
    "cards --paper 3x",
    "cards --bleed wide",
    "cards --offset 1",
    "cards --layout sideways",
    "cards --dpi 5",
    "cards --theme dark",
    "cards --templates nowhere",
    "cards --only 'Bell Wardn'",
    "cards --only @nowhere.txt",
    "cards --tag belfy",
    "cards --cr hard",
    "cards --cr 20+",
    "cards --jobs 0",
    "cards -o input/bestiary.toml",
    "sheet --format tts",
    "deck --only 'Bell Warden'",
    "init --system gurps",
    "import",
    "import nowhere.json",
    "import input/decks.toml",
    "odds",
    "odds rol 2d6",
    "odds roll 2d",
    "odds roll 501d6",
    "odds roll 500d100",
    "odds effect '3d6!'",
    "odds effect 1d6 --ratio 2",
    "odds attack 'bite +9 (1d8)'",
    "odds attack 'a hard stare' --ac 10",
    "odds attack 'bite +9 (1d8)' --ac 10 --dr some",
    "odds save --bonus 4 --dc 0",
    "odds attack 'swarm (1d6)' --ac 12",
    "odds dying",
    "odds pool --wounds 1 --dice 1 --target 11",
]


def transcripts(run, calls):
    return "\n".join(transcript(run, *shlex.split(call)) for call in calls)


def help_texts(run, *command):
    """The help of a command, and of each command that it lists."""
    text = transcript(run, *command, "--help")
    texts = [text]
    _, _, listing = text.partition("\nCommands:\n")
    for line in listing.splitlines():
        is_continuation = line.startswith("   ")
        if not is_continuation:
            texts += help_texts(run, *command, line.split()[0])
    return texts


def test_help(run, assert_text):
    assert_text("messages/help.txt", "\n".join(help_texts(run)))


def test_schema(run, assert_text):
    assert_text("messages/schema.json", compact_json(run("schema").stdout) + "\n")


@pytest.mark.parametrize("command", ODDS)
def test_odds(run, assert_text, command):
    calls = []
    for arguments in ODDS[command]:
        calls.append(f"odds {command} {arguments}")
        calls.append(f"odds {command} {arguments} --json")
    assert_text(f"messages/odds-{command}.txt", transcripts(run, calls))


def test_wrong_calls(run, use_project, assert_text):
    use_project("examples")
    assert_text("messages/wrong-calls.txt", transcripts(run, WRONG_CALLS))


def test_check_of_the_examples(run, use_project, assert_text):
    use_project("examples")
    assert_text("messages/check-examples.txt", transcript(run, "check"))


def test_check_of_mistakes(run, use_project, assert_text):
    use_project("mistakes")
    assert_text("messages/check-mistakes.txt", transcript(run, "check"))


def test_check_of_warnings(run, use_project, assert_text):
    use_project("warnings")
    assert_text("messages/check-warnings.txt", transcripts(run, ["check", "check --strict"]))


def test_init(run, assert_text):
    calls = ["init game --system hero", "init game --system 5e", "templates look", "templates look"]
    assert_text("messages/init.txt", transcripts(run, calls))


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLES.iterdir()))
def test_import(run, assert_text, sample):
    shutil.copy(SAMPLES / sample, sample)
    messages = transcripts(run, [f"import {sample}", "check"])
    assert_text(f"import/{sample}.txt", messages + folder_text("input/imported", plain_text))


def test_import_of_a_folder_and_over_an_edited_file(run, write, assert_text):
    shutil.copytree(SAMPLES, "samples")
    write("Buy more dice.", "samples/shopping.txt")
    messages = transcript(run, "import", "samples")
    pasted = plain_text(SAMPLES / "pathfinder.txt")
    messages += transcript(run, "import", "-", "-o", "pasted", stdin=pasted)
    messages += transcript(run, "import", "-", "-o", "pasted", stdin=pasted + "\nTreasure a spoon\n")
    assert_text("import/folder.txt", messages)
