"""Tables of rows to classify, whose columns must be matched to a model's."""

from collections.abc import Sequence

from id3ref.dataset import Column
from id3ref.errors import InputError, listing
from id3ref.formats.delimited import Grid
from id3ref.formats.files import Source, blaming
from id3ref.formats.tables import Layout, has_header, load_grid, named_columns, numbered
from id3ref.tree import Tree


def read_queries(source: Source, layout: Layout, tree: Tree) -> tuple[tuple[Column, ...], bool]:
    """The columns of a table that need have no class, and whether it had a header."""
    with blaming(source):
        grid = load_grid(source, layout)
        header = layout.header
        if layout.names is not None:
            grid = grid if len(layout.names) == len(grid.cells) else grid.compact()
            header = has_header(grid, layout, -1)
        elif header or (header is None and {*_names(tree), tree.target.name} & {*grid.first_row}):
            grid, header = grid.compact(), True
        else:
            return _by_position(grid, layout, tree), False
        return named_columns(grid, layout, header=header), header


def _by_position(grid: Grid, layout: Layout, tree: Tree) -> tuple[Column, ...]:
    """Columns with no names. Refuse signs that they are not where the model had them."""
    advice = f"name the columns with a header or --names, using {listing(_names(tree))}"
    if not set(_names(tree)) <= set(numbered(grid)):
        raise InputError(f"line {grid.lines[0]} does not name the model's columns: {advice}")
    columns = named_columns(grid, layout, header=False)
    by_name = {column.name: column for column in columns}
    known = {*each.values for each in (*tree.attributes, tree.target)}
    if layout.header is None and known.isdisjoint(grid.first_row):
        raise InputError(f"line {grid.lines[0]} has none of the model's values: {advice}")
    for attribute in tree.attributes:
        values = set(by_name[attribute.name].values) - {"", "?"}
        if values.isdisjoint(attribute.values) and values & known:
            raise InputError(f"{attribute.name} has the values of another column: {advice}")
    return columns


def _names(tree: Tree) -> Sequence[str]:
    return [attribute.name for attribute in tree.attributes]
