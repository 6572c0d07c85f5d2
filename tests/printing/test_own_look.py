import http.server
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from sheetgen import bundled
from sheetgen.systems.registry import SYSTEMS
from tests import pdfs
from tests.pdfs import creature
from tests.platforms import needs_links

CARDS = "output/cards.pdf"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">%s</svg>'
CARD = "<h2>{{ title }}</h2>{{ body }}"


def colors(run, *options):
    result = run("cards", "--format", "png", "--dpi", 72, "-o", "png", "--strict", *options)
    assert result.exit_code == 0, result.output
    with Image.open("png/a-1.png") as image:
        return {color for _, color in image.getcolors(1 << 24)}


def test_an_accent_colors_the_card_and_low_ink_is_gray(run, write):
    write(creature("A", accent="#004080", icon="Skull", melee="bite +1 (1d6)"))
    assert (0, 64, 128) in colors(run)
    assert all(red == green == blue for red, green, blue in colors(run, "--theme", "low-ink"))


def test_a_system_gives_its_accent_unless_a_theme_or_a_copy_of_base_css_overrides_it(run, write):
    write(creature("A", melee="bite +1 (1d6)"))
    assert ImageColor.getrgb(SYSTEMS["pathfinder"].accent) in colors(run)
    rule = ".family-pathfinder { --accent: #004080 }"
    assert (0, 64, 128) in colors(run, "--theme", write(rule, "mine.css"))
    write((bundled.TEMPLATES / "base.css").read_text() + rule, "mine/base.css")
    assert (0, 64, 128) in colors(run, "--templates", "mine")


def test_a_theme_that_colors_titles_has_them_on_white(run, write):
    write(creature("A"))
    drawn = colors(run, "--theme", write("h1, h2 { color: #00c800 }", "mine.css"))
    assert any(green - red > 150 for red, green, _ in drawn)
    with Image.open("png/a-1.png") as image:
        assert image.getpixel((image.width // 2, 16)) == (255, 255, 255)


@pytest.mark.parametrize("name", ["art.png", "art.jpg", "art.svg"])
def test_art_is_drawn(run, write, name):
    write(creature("A", image=name))
    if name.endswith("svg"):
        write(SVG % '<rect width="9" height="9" fill="#00f"/>', "input/art.svg")
    else:
        Image.new("RGB", (50, 50), "#00f").save(f"input/{name}")
    assert any(red < 5 and blue > 250 for red, _, blue in colors(run))


def test_a_large_photo_is_scaled_down(run, write):
    write(creature("A", image="big.jpg"))
    Image.effect_noise((4000, 3000), 60).save("input/big.jpg", quality=95)
    assert run("cards").exit_code == 0
    assert Path(CARDS).stat().st_size < Path("input/big.jpg").stat().st_size / 4


@pytest.mark.parametrize("command", ["check", "cards"])
@pytest.mark.parametrize(
    ("image", "cause"),
    [
        ("gone.png", "no such file"),
        ("cut.png", "damaged"),
        ("words.png", "not a PNG"),
        ("game.toml", "not a PNG"),
        ("https://example.invalid/a.png", "nothing is fetched"),
        ("../outside.png", "outside the project"),
        ("link.png", "outside the project"),
    ],
)
@needs_links
def test_a_bad_image_is_an_error_that_names_the_entry_and_the_file(run, write, command, image, cause):
    write(creature("Troll", image=image))
    Image.effect_noise((99, 99), 60).save("outside.png")
    write(Path("outside.png").read_bytes()[:500], "input/cut.png")
    write("not a picture", "input/words.png")
    Path("input/link.png").symlink_to(Path("outside.png").resolve())
    result = run(command)
    assert result.exit_code == 1
    assert re.search(f'game.toml:4: error: creature "Troll": .*{image}.*{cause}', result.stderr)


def test_an_unknown_icon_gets_a_suggestion(run, write):
    write(creature("A", icon="skul"))
    assert 'Did you mean "skull"?' in run("check").stderr


def test_copied_templates_override_file_by_file_and_are_never_overwritten(run, write):
    write(creature("A", ac=12))
    assert run("templates", "mine").exit_code == 0
    assert colors(run, "--templates", "mine") == colors(run)
    for path in Path("mine").glob("*.css"):
        path.unlink()
    write("<p>House of {{ title }}</p>{{ body }}", "mine/card.html")
    assert run("templates", "mine").exit_code == 1
    assert run("cards", "--templates", "mine").exit_code == 0
    assert pdfs.text(CARDS) == "House of A 12 AC"


@pytest.mark.parametrize("file_format", ["pdf", "html"])
@pytest.mark.parametrize(
    ("template", "cause"),
    [
        ("\n{% if %}", ":2: error: this template fails"),
        (CARD + "\n\n{{ titel }}", ":3: error: this template fails: 'titel' is undefined"),
        ("{{ title }}", "would lose text"),
        (CARD + "{{ title.__class__.__mro__ }}", "unsafe"),
        (CARD + "{{ cycler.__init__.__globals__ }}", "unsafe"),
        (CARD + "{% include '../secret.txt' %}", "no template"),
        (CARD + "{{ 'x' * 10000000000 }}", "memory"),
        (CARD + "<script>1</script>", "may not use <script>"),
    ],
)
def test_a_bad_template_is_an_error_that_names_its_file(run, write, file_format, template, cause):
    write(creature("A", ac=12))
    write("secret", "secret.txt")
    write(template, "mine/card.html")
    result = run("cards", "--templates", "mine", "--format", file_format)
    assert result.exit_code == 1
    assert result.stderr.startswith("mine/card.html")
    assert cause in result.stderr


@pytest.mark.parametrize("name", ["art.eps", "art.css"])
def test_postscript_is_never_opened(run, write, name):
    write(creature("A"))
    write("%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", name)
    result = run("cards", "--theme", write(f"h2 {{ background: url({name}) }}", "mine.css"))
    assert f"cannot use {name}: it is not a PNG, JPEG or SVG" in result.stderr


def test_bad_css_is_a_warning_with_its_line(run, write):
    write(creature("A"))
    result = run("cards", "--theme", write("h2 { color: navy }\nh2 { colr: red }", "mine.css"))
    assert result.exit_code == 0
    assert re.match(r"mine.css:2: warning: .*colr", result.stderr)


def test_a_run_with_a_theme_ends_quietly_and_leaves_no_temporary_file(run, write, tmp_path):
    write(creature("A", melee="bite +1 (1d6)"))
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    command = [sys.executable, "-m", "sheetgen", "cards", "--theme", write("h2 { color: navy }", "mine.css")]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"TMPDIR": str(scratch)})
    assert (result.returncode, result.stderr) == (0, b"")
    assert list(scratch.iterdir()) == []


@pytest.fixture
def server():
    """A loopback server that notes every request."""
    requests = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}", requests
        listening.shutdown()


@pytest.mark.parametrize("where", ["network", "outside"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("theme.css", "h2 { background: url(%s) }"),
        ("theme.css", "@import '%s';"),
        ("theme.css", "@font-face { font-family: x; src: url(%s) } h2 { font-family: x }"),
        ("art.svg", SVG % '<image href="%s" width="9" height="9"/>'),
        ("art.svg", SVG % '<style>@font-face { font-family: x; src: url("%s") }</style>'),
        ("mine/card.html", CARD + '<img src="%s">'),
        ("mine/card.html", CARD + '<a rel="attachment" href="%s">x</a>'),
    ],
)
def test_a_strangers_project_reaches_no_network_and_no_outside_file(run, write, server, where, name, content):
    address, requests = server
    secret = write(SVG % "<text y='5'>SECRET</text>", "secret.svg")
    write('[print]\ntheme = "theme.css"\ntemplates = "mine"', "theirs/sheetgen.toml")
    write(creature("A", image="art.svg"), "theirs/game.toml")
    url = f"{address}/a.svg" if where == "network" else secret.as_uri()
    files = {"theme.css": "", "art.svg": SVG % "", "mine/card.html": CARD, name: content % url}
    for file, text in files.items():
        write(text, f"theirs/{file}")
    result = run("cards", "theirs")
    assert result.exit_code == 1
    assert ("nothing is fetched" if where == "network" else "outside the project") in result.stderr
    assert not Path(CARDS).exists()
    run("cards", "theirs", "-o", "page.html")
    if Path("page.html").exists():
        assert "default-src &#39;none&#39;" in Path("page.html").read_text()
    assert requests == []


@pytest.mark.parametrize("key", ["theme", "templates"])
def test_settings_cannot_name_a_look_outside_the_project(run, write, key):
    write("", "outside.css")
    write(f'[print]\n{key} = "../outside.css"', "theirs/sheetgen.toml")
    write(creature("A"), "theirs/game.toml")
    assert re.match(r"theirs.sheetgen.toml:2: error: .*outside the project", run("cards", "theirs").stderr)
