"""What each command does. Results go to standard output, and notes to standard error."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import attrs

from id3ref.dataset import Dataset, index_columns
from id3ref.errors import InputError, listing
from id3ref.formats.examples import EXAMPLES
from id3ref.formats.files import write_text
from id3ref.formats.model import load, load_any
from id3ref.formats.queries import read_queries
from id3ref.formats.tables import Layout, read_dataset
from id3ref.induction import alternatives, growing
from id3ref.oracle import verifying
from id3ref.oracle.report import Verdict
from id3ref.prediction import in_model_terms, route, spread
from id3ref.render.predictions import predictions_csv, predictions_json
from id3ref.render.reports import report_json, report_text
from id3ref.render.safety import visible
from id3ref.render.trees import FORMATS
from id3ref.rules import ID3, PRESETS, Rules
from id3ref.tree import Split, Tree


def fit(options: Namespace) -> int:
    """Build the ID3 tree of a table."""
    _spare(options.output, options.data)
    data, header = _dataset(options)
    tree = growing.fit(data, _rules(options))
    saving = options.output != "-" and not options.output.lower().endswith(".txt")
    _emit(FORMATS[options.format or ("json" if saving else "text")](tree), options.output)
    _describe(options.data, data, header=header)
    return 0


def predict(options: Namespace) -> int:
    """Classify the rows of a table with a saved model."""
    _spare(options.output, options.data, options.model)
    tree = load(options.model)
    table, header = read_queries(options.data, _layout(options), tree)
    nodes, places = route(tree, table, len(table[0].codes))
    render = predictions_json if options.json else predictions_csv
    _emit(render(tree, nodes, places, shares=options.shares), options.output)
    note(f"read {_rows(len(places), header=header)}")
    columns = {column.name: column for column in table}
    for each in tree.attributes:
        known = set(each.values)
        if new := [v for v in in_model_terms(each, columns[each.name].values) if v not in known]:
            note(f"{each.name!r} has values that the model never saw: {listing(new, 4)}")
    if strays := sum(spread([isinstance(node, Split) for node in nodes], places)):
        note(f"{strays} of them met a value with no branch, and got the majority there")
    return 0


def verify(options: Namespace) -> int:
    """Judge whether ID3 could have built a tree from a table."""
    if options.data == options.tree == "-":
        raise InputError("the table and the tree cannot both come from standard input")
    tree = load_any(options.tree)
    model = tree if isinstance(tree, Tree) else None
    data, header = _dataset(options, model.target.name if model else -1)
    rules = _rules(options, model.rules if model else ID3)
    report = verifying.verify(data, tree, rules, tolerance=options.tolerance, strict=options.strict)
    _emit((report_json if options.json else report_text)(report))
    _describe(options.data, data, header=header)
    return 0 if report.ok else 1 if report.verdict is Verdict.INVALID else 2


def trees(options: Namespace) -> int:
    """List or count all the trees that ties allow."""
    data, header = _dataset(options)
    rules = _rules(options)
    if options.count:
        _emit(str(alternatives.count_trees(data, rules, budget=options.budget)))
    else:
        for listed, tree in enumerate(alternatives.trees(data, rules)):
            if listed == options.limit != 0:
                note(f"there are more than these {listed} trees: see --count and --limit")
                break
            text = FORMATS[options.format](tree)
            gap = "\n" if listed else ""
            _emit(gap + text if options.format == "text" else text.replace("\n", ""))
    _describe(options.data, data, header=header)
    return 0


def note(text: str) -> None:
    """Tell the user something, on one line."""
    print(f"id3ref: {visible(text)}", file=sys.stderr)


def _layout(options: Namespace) -> Layout:
    return Layout(header=options.header, names=options.names, encoding=options.encoding)


def _dataset(options: Namespace, target: str | int = -1) -> tuple[Dataset, bool]:
    chosen = target if options.target is None else options.target
    return read_dataset(options.data, _layout(options), chosen, options.ignore)


def _describe(source: str, data: Dataset, *, header: bool) -> None:
    """Say what was read. It comes last, so that an error is alone on standard error."""
    note(f"read {_rows(len(data), header=header)}; the class is {data.target.name!r}")
    if source in EXAMPLES:
        note(f"the table is from {EXAMPLES[source].credit}")
    if indexes := index_columns(data):
        note(f"every row has its own {listing(indexes)}: if that is an index, use --ignore")


def _rows(count: int, *, header: bool) -> str:
    return f"{count} row{'s' * (count > 1)} {'under a' if header else 'with no'} header"


def _rules(options: Namespace, default: Rules = ID3) -> Rules:
    """The rules that the options declare. Any one of them sets the default wholly aside."""
    given = {name: vars(options).get(name) for name in attrs.fields_dict(Rules)}
    changes = {name: value for name, value in given.items() if value is not None}
    return attrs.evolve(PRESETS.get(options.rules, ID3 if changes else default), **changes)


def _spare(output: str, *inputs: str) -> None:
    """Refuse to write over an input, even one that the shell opened as standard input."""
    if output == "-":
        return
    for source in inputs:
        with suppress(OSError):  # reading or writing will say what is wrong
            read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
            if Path(output).is_file() and os.path.samestat(read, Path(output).stat()):
                raise InputError(f"{output}: that is an input; give -o another file")


def _emit(text: str, output: str = "-") -> None:
    if output == "-":
        print(text, flush=True)
    else:
        write_text(output, text + "\n")
