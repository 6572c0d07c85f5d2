"""An inherited XP belongs to the inherited CR, so a new CR or a new XP line puts an end to it."""

from sheetgen.source.fields import loose_form, split_rating
from sheetgen.source.tree import Node


def without_outdated_xp(base: Node, own: Node) -> Node:
    """What a creature inherits, less the `xp` and the XP line that its own keys outdate."""
    inherited = dict(base.table or {})
    typed = own.table or {}
    if not (_has_new_rating(inherited, typed) or _xp_labels(typed)):
        return base
    inherited.pop("xp", None)
    if _has_new_rating(inherited, typed) and (labels := _xp_labels(inherited)):
        stats = inherited["stats"]
        kept = {label: line for label, line in (stats.table or {}).items() if label not in labels}
        inherited["stats"] = stats._replace(table=kept)
    return base._replace(table=inherited)


def _has_new_rating(inherited: dict[str, Node], typed: dict[str, Node]) -> bool:
    """A CR with no number, as in cr = "+1", is not new: it has its own warning."""
    if "cr" not in typed or "cr" not in inherited:
        return False
    rating, note = split_rating(str(typed["cr"].value))
    old_rating, _ = split_rating(str(inherited["cr"].value))
    return rating is not None and (rating != old_rating or "XP" in note.upper())


def _xp_labels(entry: dict[str, Node]) -> list[str]:
    stats = entry["stats"].table if "stats" in entry else None
    return [label for label in stats or {} if loose_form(label) == "xp"]
