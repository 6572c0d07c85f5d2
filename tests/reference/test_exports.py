"""The numbers and words of every project, from JSON and HTML. Nothing is laid out."""

import pytest

from tests.platforms import not_on_windows
from tests.reference.references import OWN_PROJECTS, PROJECTS, folder_text, html_text, json_text, transcript

pytestmark = not_on_windows("paths in messages differ from the stored ones")

# Only these have two kinds of chart to choose between.
TWO_CHARTS = ["pathfinder", "5e", "hero"]
CHART_CHOICES = [(project, "none") for project in OWN_PROJECTS]
CHART_CHOICES += [(project, "exact") for project in TWO_CHARTS]
CHART_CHOICES += [(project, "cinematic") for project in TWO_CHARTS]


@pytest.mark.parametrize("project", PROJECTS)
def test_json(run, use_project, assert_text, project):
    use_project(project)
    messages = transcript(run, "build", "--format", "json", "--jobs", "1")
    assert_text(f"json/{project}.txt", messages + folder_text("output", json_text))


@pytest.mark.parametrize(("project", "charts"), CHART_CHOICES)
def test_json_with_other_charts(run, use_project, assert_text, project, charts):
    use_project(project)
    messages = transcript(run, "build", "--format", "json", "--charts", charts, "--jobs", "1")
    assert_text(f"json/{project}-charts-{charts}.txt", messages + folder_text("output", json_text))


@pytest.mark.parametrize(("project", "charts"), [(name, "both") for name in OWN_PROJECTS] + CHART_CHOICES)
def test_words(run, use_project, assert_text, project, charts):
    use_project(project)
    messages = transcript(run, "build", "--format", "html", "--charts", charts, "--jobs", "1")
    assert_text(f"words/{project}-charts-{charts}.txt", messages + folder_text("output", html_text))


def test_words_of_chosen_entries_packed_on_a_sheet(run, use_project, assert_text):
    use_project("examples")
    options = ["--cr", "1/2-4", "--sort", "name", "--lore", "--format", "html", "--jobs", "1"]
    messages = transcript(run, "sheet", *options)
    assert_text("words/packed.txt", messages + folder_text("output", html_text))
