"""The commands and their options."""

import csv
from argparse import Action, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, override
lazy from importlib.metadata import version

from id3ref.cli import commands
from id3ref.errors import InputError
from id3ref.formats.examples import EXAMPLES
from id3ref.induction.alternatives import BUDGET
from id3ref.oracle.verifying import TOLERANCE
from id3ref.render.trees import FORMATS
from id3ref.rules import PRESETS, bits, whole


class _Parser(ArgumentParser):
    @override
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


class _Version(Action):
    @override
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> NoReturn:
        print("id3ref", version("id3ref"))  # looked up only on request, as it is slow
        parser.exit()


def parser() -> ArgumentParser:
    """The whole command line."""
    top = _Parser(
        prog="id3ref",
        description="Exact ID3: fit decision trees, and verify those of other programs.",
        epilog="Try: id3ref fit example:loan. Exit status: 0 success or valid; 1 the tree is "
        "wrong; 2 no answer.",
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = top.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[Namespace], int]) -> ArgumentParser:
        summary = run.__doc__
        each = subparsers.add_parser(
            run.__name__, help=summary, description=summary, allow_abbrev=False
        )
        each.set_defaults(run=run)
        return each

    fit = command(commands.fit)
    _learning(fit, seed=True)
    fit.add_argument("--format", choices=FORMATS, help="default: text, but json for -o (not *.txt)")
    fit.add_argument("-o", "--output", default="-", metavar="FILE", help="write to this file")

    predict = command(commands.predict)
    predict.add_argument("model", metavar="MODEL", help="a model saved by fit -o")
    _reading(predict)
    predict.add_argument("--shares", action="store_true", help="give the share of each class too")
    predict.add_argument("--json", action="store_true", help="write JSON, not CSV")
    predict.add_argument("-o", "--output", default="-", metavar="FILE", help="write to this file")

    verify = command(commands.verify)
    _learning(verify, seed=True)
    verify.add_argument("tree", metavar="TREE", help="a JSON file: a nested dict or a saved model")
    verify.add_argument("--strict", action="store_true", help="demand the very tree of fit")
    verify.add_argument(
        "--tolerance",
        type=_checked(bits),
        default=TOLERANCE,
        metavar="BITS",
        help=f"how far rounding may explain a wrong choice (default: {float(TOLERANCE):g})",
    )
    verify.add_argument("--json", action="store_true", help="write the report as JSON")

    trees = command(commands.trees)
    _learning(trees, seed=False)
    trees.add_argument("--count", action="store_true", help="count the trees, not list them")
    trees.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    for flag, default, text in (
        ("--limit", 100, "list at most so many, or all for 0"),
        ("--budget", BUDGET, "the table cells that --count may spend on ties"),
    ):
        trees.add_argument(
            flag, type=_whole, default=default, metavar="N", help=f"{text} (default: {default})"
        )
    return top


def _reading(command: ArgumentParser) -> None:
    tables = ", ".join(EXAMPLES)
    command.add_argument("data", metavar="DATA", help=f"a CSV file, - for standard input, {tables}")
    add = command.add_argument_group("reading the table").add_argument
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--names", type=_names, metavar="A,B,…", help="the names of all the columns")
    add("--encoding", default="utf-8", metavar="NAME", help="default: utf-8")


def _learning(command: ArgumentParser, *, seed: bool) -> None:
    _reading(command)
    add = command.add_argument_group("columns, by name or by position from 1").add_argument
    add("--target", metavar="COLUMN", help="the class (default: the last)")
    add("--ignore", action="append", default=[], metavar="COLUMN", help="leave out; repeatable")
    add = command.add_argument_group("rules").add_argument
    add("--rules", choices=PRESETS, help="default: id3")
    add("--max-depth", type=_whole, metavar="N", help="make leaves at this depth; the root's is 0")
    add("--min-rows", type=_whole, metavar="N", help="split no node with fewer rows")
    add("--min-gain", "--epsilon", type=_checked(bits), metavar="BITS", help="split for no less")
    add("--attribute-order", type=_names, metavar="A,B,…", help="which attributes win ties")
    add("--class-order", type=_names, metavar="P,Q,…", help="which classes win ties")
    if seed:
        add("--seed", type=_whole, metavar="N", help="break ties at random, repeatably")


def _names(text: str) -> tuple[str, ...]:
    with suppress(csv.Error):
        names = tuple(map(str.strip, next(csv.reader([text], skipinitialspace=True))))
        if names and all(names):
            return names
    raise ArgumentTypeError(f"{text!r} is not a list of names with commas between")


def _checked[T](convert: Callable[[str], T]) -> Callable[[str], T]:
    """Keep the converter's own message, which argparse would replace."""

    def checked(text: str) -> T:
        try:
            return convert(text)
        except InputError as error:
            raise ArgumentTypeError(error) from None

    return checked


@_checked
def _whole(text: str) -> int:
    return whole(int(text) if text.isdecimal() and len(text) < 100 else text)
