"""Laying one table over another, for `extends` and for house rules, and dropping items for `remove`."""

from collections.abc import Iterator

from sheetgen.source.folding import fold_name as fold_name
from sheetgen.source.tree import Node


def merge(base: Node, over: Node) -> Node:
    """The result of laying `over` on `base`.

    Plain values replace, tables merge, and list items replace the item of the same name or are added.
    An empty list replaces the whole list.
    """
    if base.table is not None and over.table is not None:
        return over._replace(table=_merge_tables(base.table, over.table))
    if base.items is not None and over.items:
        return over._replace(items=_merge_items(base.items, over.items))
    return over


def _merge_tables(base: dict[str, Node], over: dict[str, Node]) -> dict[str, Node]:
    table = dict(base)
    base_keys = {fold_name(key): key for key in base}
    for key, node in over.items():
        base_key = base_keys.get(fold_name(key))
        if base_key:
            table[base_key] = merge(base[base_key], node)
        else:
            table[key] = node
    return table


def _merge_items(base: list[Node], over: list[Node]) -> list[Node]:
    items = list(base)
    positions = {_folded_name(item): position for position, item in enumerate(base)}
    for item in over:
        name = _folded_name(item)
        if name and name in positions:
            # A second item of this name is added, and does not replace the first.
            items[positions.pop(name)] = item
        else:
            items.append(item)
    return items


def removable_names(entry: Node) -> Iterator[str]:
    """All that `remove` can name in an entry: its tables' keys, its named items, and its lists' texts."""
    for node in (entry.table or {}).values():
        if node.table is not None:
            yield from node.table
        elif node.items is not None:
            for item in node.items:
                if _folded_name(item):
                    yield _name(item)
        elif isinstance(node.value, list):
            for value in node.value:
                if isinstance(value, str):
                    yield value


def remove_named(entry: Node, names: set[str]) -> Node:
    """The entry less its list items and table rows of these (folded) names."""
    table = {key: _drop_named(node, names) for key, node in (entry.table or {}).items()}
    return entry._replace(table=table)


def _drop_named(node: Node, names: set[str]) -> Node:
    if node.table is not None:
        return node._replace(
            table={key: row for key, row in node.table.items() if fold_name(key) not in names}
        )
    if node.items is not None:
        return node._replace(items=[item for item in node.items if _folded_name(item) not in names])
    if isinstance(node.value, list):
        return node._replace(value=[value for value in node.value if fold_name(value) not in names])
    return node


def _name(item: Node) -> str:
    """The name of a list's item as typed, or "" if it has none."""
    if item.table and "name" in item.table:
        return str(item.table["name"].value)
    return ""


def _folded_name(item: Node) -> str:
    return fold_name(_name(item))
