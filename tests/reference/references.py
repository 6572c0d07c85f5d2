"""Outputs as they are stored in `expected/`, and how two of them are compared."""

import hashlib
import json
import re
import shlex
from html.parser import HTMLParser
from pathlib import Path

import pypdfium2
from PIL import ImageChops, ImageFilter

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
EXPECTED = HERE / "expected"

SYSTEMS = ["pathfinder", "5e", "hero", "heartbreaker", "action-cards"]
STARTERS = [f"starter-{system}" for system in (*SYSTEMS, "pathfinder-2e")]
OWN_PROJECTS = [*SYSTEMS, "general"]
PROJECTS = ["examples", *STARTERS, *OWN_PROJECTS]

# A fraction of more than 60 digits, such as "1234…789/9876…321".
LONG_FRACTION = re.compile(r'"[0-9/]{60,}"')
# The test runner names the program after its function: "Usage: main cards", "Try 'main cards --help'".
PROGRAM_NAME = re.compile(r"^(Usage: |Try ')\w+", re.MULTILINE)
JSON_LINE_LENGTH = 240

PIXELS_A_POINT = 1.5
BLUR_RADIUS = 2.5
# Of 255, after blurring. Moving a whole page by half a pixel stays below it.
TOLERANCE = 40


def transcript(run, *arguments, stdin=None):
    """A call, with its exit status and all that it printed."""
    result = run(*arguments, stdin=stdin)
    text = f"$ {shlex.join(['sheetgen', *arguments])}\n[exit {result.exit_code}]\n"
    if result.stdout:
        text += f"[stdout]\n{result.stdout}"
    if result.stderr:
        text += f"[stderr]\n{result.stderr}"
    return PROGRAM_NAME.sub(r"\1sheetgen", text).replace(str(Path.cwd()), "FOLDER")


def folder_text(folder, read):
    """Every file of a folder under its name, as `read` gives it."""
    parts = []
    for path in sorted(Path(folder).iterdir()):
        parts.append(f"\n=== {path.name}\n{read(path)}\n")
    return "".join(parts)


def plain_text(path):
    return path.read_text(encoding="utf-8")


def json_text(path):
    return compact_json(plain_text(path))


def compact_json(text):
    """The same JSON with each small value on one line, and a digest for each very long fraction."""
    text = LONG_FRACTION.sub(_digest, text)
    return _json_lines(json.loads(text), indent="")


def _digest(match):
    digest = hashlib.sha256(match[0].encode()).hexdigest()
    return f'"sha256:{digest[:12]}"'


def _json_lines(value, indent):
    line = json.dumps(value, ensure_ascii=False)
    if len(line) <= JSON_LINE_LENGTH or not isinstance(value, dict | list):
        return line
    inner = indent + " "
    if isinstance(value, list):
        items = [inner + _json_lines(item, inner) for item in value]
        return "[\n" + ",\n".join(items) + "]"
    items = [f"{inner}{json.dumps(key)}: {_json_lines(item, inner)}" for key, item in value.items()]
    return "{\n" + ",\n".join(items) + "}"


class _VisibleText(HTMLParser):
    LINE_TAGS = frozenset(["article", "main", "h1", "h2", "h3", "p", "tr", "div"])

    def __init__(self):
        super().__init__()
        self.text = ""

    def handle_starttag(self, tag, attrs):
        self.text += "\n" if tag in self.LINE_TAGS else " "

    def handle_endtag(self, tag):
        self.text += " "

    def handle_data(self, data):
        self.text += data.replace("\n", " ")


def html_text(path):
    """The words of the body, a line for each paragraph and table row."""
    parser = _VisibleText()
    parser.feed(plain_text(path).split("</head>")[1])
    return _tidy(parser.text)


def pdf_text(path):
    parts = []
    for number, page in enumerate(pypdfium2.PdfDocument(path.read_bytes()), start=1):
        text = page.get_textpage().get_text_range().replace("\ufffe", "-")
        parts.append(f"--- page {number}\n{_tidy(text)}")
    return "\n".join(parts)


def _tidy(text):
    lines = [" ".join(line.split()) for line in text.splitlines()]
    return "\n".join(line for line in lines if line)


def page_image(path, number, scale=PIXELS_A_POINT):
    page = pypdfium2.PdfDocument(Path(path).read_bytes())[number - 1]
    return page.render(scale=scale).to_pil().convert("RGB")


def changed_area(before, after):
    """The box around all that a reader would see has changed, or None.

    Blurring hides antialiasing and sub-pixel shifts. It keeps fills, colors and whether there is text.
    """
    if before.size != after.size:
        return (0, 0, *after.size)
    blur = ImageFilter.GaussianBlur(BLUR_RADIUS)
    difference = ImageChops.difference(before.convert("RGB").filter(blur), after.convert("RGB").filter(blur))
    return difference.point(lambda level: 255 if level > TOLERANCE else 0).getbbox()
