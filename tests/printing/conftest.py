import pytest

from tests import pdfs


@pytest.fixture
def faces(run, write):
    """Builds the TOML, one face a page, with no warning, and gives each face's text."""

    def faces(toml, *options):
        write(toml)
        result = run("cards", "--layout", "single", "--strict", *options)
        assert result.exit_code == 0, result.output
        return pdfs.page_texts("output/cards.pdf")

    return faces
