"""Signs that a tree was built from other columns than the table has (rule `mismatch`)."""

from collections.abc import Iterator
from itertools import islice

from id3ref.dataset import Dataset, index_columns
from id3ref.errors import InputError, listing
from id3ref.formats.nested import claims
from id3ref.matching import Matcher
from id3ref.tree import Tree

type Reading = tuple[Dataset, str]
"""A table that the tree's author may have meant, and how to ask for it."""

MOST_TRIED = 8
"""So many columns are tried as the index, and as the class."""
NO_COINCIDENCE = 20
"""From so many rows, a wrong tree is hardly ever right for another column by chance."""


def other_readings(data: Dataset, root: object, model: Tree | None) -> Iterator[Reading]:
    """Each likely reading in turn. It is an error if none of the tree's attributes is a column."""
    yield from _other_classes(data, root)
    indexes = index_columns(data)
    suspects = [indexes, *[(name,) for name in indexes[:MOST_TRIED]]]
    if model:
        seen = {attribute.name for attribute in model.attributes}
        suspects.append(tuple(name for name in data.names if name not in seen))
    for names in filter(None, dict.fromkeys(suspects)):
        rest = Dataset([each for each in data.attributes if each.name not in names], data.target)
        yield rest, f"without {listing(names)}: leave that out with --ignore"


def _other_classes(data: Dataset, root: object) -> Iterator[Reading]:
    said = list(claims(root))
    names = {each.attribute: None for each in said if each.attribute is not None}
    labels = {each.label for each in said if each.label is not None}
    columns = Matcher(tuple(column.name for column in data.columns))
    if names and not any(map(columns, names)):
        raise InputError(
            f"no verdict: the tree splits on {listing(names)}, but the columns are "
            f"{listing(columns.texts)}: if this is its table, give each column's name in --names"
        )
    if names and (len(data) >= NO_COINCIDENCE or not all(map(Matcher(data.target.values), labels))):
        unused = (column for column in data.attributes if column.name not in names)
        holders = (column for column in unused if all(map(Matcher(column.values), labels)))
        for column in islice(holders, MOST_TRIED):
            other = Dataset.from_columns(data.columns, target=column.name)
            yield other, f"with {column.name!r} as the class: choose it with --target"
