"""Regular expressions that are compiled on first use.

The readers have hundreds, of which one monster needs about a third. To compile all of them as they are
imported takes longer than to lay out that monster's card.
"""

import re
from typing import Any, AnyStr, cast


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`, for a module's constants.

    It only stands for the compiled pattern: `re.sub` and the like do not take it, and it is no match's `re`.
    """
    return cast(re.Pattern[AnyStr], _LazyPattern(pattern, flags))


class _LazyPattern:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """The compiled pattern's method, which is kept, so that later calls go straight to it."""
        if name.startswith("_"):
            raise AttributeError(name)
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method
