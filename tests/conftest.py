"""Fixtures: the public tables, tiny tables in shorthand, and the command line."""

import io
import os
from pathlib import Path
from typing import NamedTuple

import pytest

from id3ref import Dataset, read
from id3ref.cli import main


@pytest.fixture(scope="session")
def public():
    if "ID3REF_DATA" not in os.environ:
        pytest.skip("ID3REF_DATA does not name the folder of public tables")
    return Path(os.environ["ID3REF_DATA"])


@pytest.fixture(scope="session")
def loan():
    return read("example:loan")


@pytest.fixture(scope="session")
def table():
    """`table("abP bbQ")` has the attributes A and B, and the classes P and Q."""

    def build(text):
        rows = list(map(list, text.split()))
        return Dataset.from_rows(rows, [*"ABCDEF"[: len(rows[0]) - 1], "class"])

    return build


@pytest.fixture(scope="session")
def from_counts():
    """A table with one attribute for each count table: a row per branch, a column per class."""

    def build(**splits):
        def cells(branches):
            return [
                *[f"v{value}"] * branch[label]
                for label in range(len(branches[0]))
                for value, branch in enumerate(branches)
            ]

        totals = map(sum, zip(*next(iter(splits.values())), strict=True))
        labels = [*[f"c{label}"] * total for label, total in enumerate(totals)]
        rows = zip(*map(cells, splits.values()), labels, strict=True)
        return Dataset.from_rows(rows, [*splits, "class"])

    return build


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return Result(main(list(map(str, arguments))), *capsys.readouterr())

    return command
