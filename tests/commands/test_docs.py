import re
import shlex
from pathlib import Path

import click
import pytest

import sheetgen
from sheetgen.cli.main import main
from sheetgen.project.settings import PrintSettings
from sheetgen.render.fonts import REGULAR

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}


def blocks(language):
    return {
        name: re.findall(rf"(?ms)^```{language}\n(.*?)^```", path.read_text("utf-8"))
        for name, path in PAGES.items()
    }


@pytest.mark.parametrize("page", [name for name, found in blocks("sh").items() if found])
def test_every_command_runs(run, monkeypatch, page):
    run("init")
    for line in "".join(blocks("sh")[page]).replace("\\\n", "").splitlines():
        program, *arguments = shlex.split(line.split(" > ")[0], comments=True)
        if program == "cd":
            monkeypatch.chdir(*arguments)
            continue
        assert program == "sheetgen"
        result = run(*arguments)
        assert result.exit_code == 0, f"{line}\n{result.output}"


@pytest.mark.parametrize("page", [name for name, found in blocks("toml").items() if found])
def test_every_toml_block_is_a_sound_file(run, write, page):
    for block in blocks("toml")[page]:
        write(block)
        result = run("check", "--strict")
        assert result.exit_code == 0, f"{block}\n{result.output}"


@pytest.mark.parametrize("number", range(len(blocks("python")["python.md"])))
def test_every_python_example_runs_and_holds(run, number):
    example = blocks("python")["python.md"][number]
    assert "assert " in example
    exec(example, {})


def test_every_public_python_name_is_in_the_manual():
    page = PAGES["python.md"].read_text("utf-8")
    assert [name for name in sheetgen.__all__ if not re.search(rf"`(sheetgen\.)?{name}\b", page)] == []


def test_the_sample_theme_builds(run, write):
    run("init")
    [css] = blocks("css")["templates.md"]
    write(REGULAR.path.read_bytes(), "fonts/mine.ttf")
    assert run("cards", "--theme", write(css, "mine.css"), "--strict").exit_code == 0


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page].read_text("utf-8")):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_flag_is_in_the_manual_and_every_setting_has_a_flag():
    manual = "".join(path.read_text("utf-8") for path in PAGES.values())

    def flags(command):
        if isinstance(command, click.Group):
            return {
                flag
                for name in command.list_commands(None)
                for flag in flags(command.get_command(None, name))
            }
        return {each.opts[0] for each in command.params if isinstance(each, click.Option)}

    assert {flag for flag in flags(main) if flag not in manual} == set()
    assert {f"--{key.replace('_', '-')}" for key in PrintSettings.model_fields} <= flags(main)
