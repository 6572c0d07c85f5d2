"""What goes to a typesetter, and what comes back. Importing this loads no Jinja and no WeasyPrint."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetgen.compose.recipes import Recipe
from sheetgen.pipeline.page_setup import PageSetup
from sheetgen.problems import Finding, Problem


@dataclass(frozen=True)
class Batch:
    """Recipes that share a PDF. Sheets come one to a batch, because each is a tagged PDF of its own."""

    setup: PageSetup
    recipes: Sequence[Recipe]
    is_sheet: bool


@dataclass
class BatchPart:
    """One recipe's pages in its batch's PDF. One with an error, or that will be remade, has none."""

    pages: range = range(0)
    findings: list[Finding] = field(default_factory=list)

    @property
    def has_errors(self) -> bool:
        """Whether any finding is more than a warning."""
        return any(finding.severity == "error" for finding in self.findings)


@dataclass(frozen=True)
class TypesetBatch:
    """A batch's PDF, with a part for each recipe."""

    pdf: bytes
    parts: list[BatchPart]
    problems: list[Problem]
    """About the theme or the installation."""
    file_digests: dict[str, str]
    """Of each image, font and stylesheet that was read."""

    @property
    def has_errors(self) -> bool:
        """Whether anything in it is more than a warning."""
        has_own = any(problem.severity == "error" for problem in self.problems)
        return has_own or any(part.has_errors for part in self.parts)
