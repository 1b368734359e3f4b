"""The command line: its output, its exit status and its errors."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from id3ref import Rules, fit, load, read
from id3ref.cli import main
from id3ref.formats.examples import EXAMPLES

MODEL = (Path(__file__).parent / "models/version-1.json").read_text(encoding="utf-8")
TREE = '{"A": {"a": "P", "b": "Q"}}'
TABLE = "A,class\na,P\nb,Q\n"


def test_a_version_1_model_opens_whole():
    rules = Rules(
        max_depth=4,
        min_rows=2,
        min_gain=0.01,
        attribute_order=["windy"],
        class_order=["yes"],
        seed=7,
    )
    tree = load(Path(__file__).parent / "models/version-1.json")
    assert tree == fit(read("example:weather"), rules)


def test_every_option_reaches_the_rules(run):
    options = "--max-depth 4 --min-rows 2 --epsilon 0.01 --attribute-order windy --class-order yes"
    result = run("fit", "example:weather", *options.split(), "--seed", 7, "--format", "json")
    assert (result.status, result.out) == (0, MODEL)


def test_notes_say_what_was_read_and_credit_a_built_in_table(run):
    read_note, credit = run("fit", "example:weather").err.splitlines()
    assert read_note == "id3ref: read 14 rows under a header; the class is 'play'"
    assert "J. R. Quinlan" in credit


@pytest.mark.parametrize(
    ("tree", "options", "verdict", "status"),
    [
        (TREE, [], "valid", 0),
        ('"P"', [], "invalid", 1),
        ('"P"', ["--max-depth", 0], "valid", 0),
        ('"Q"', ["--max-depth", 0, "--strict"], "invalid", 1),
        ('"P"', ["--tolerance", 1], "within-tolerance", 0),
        ('{"A": {"a": "P", " a": "Q", "b": "Q"}}', [], "undecided", 2),
    ],
)
def test_verdicts_and_exit_statuses(run, tree, options, verdict, status):
    Path("tree.json").write_text(tree)
    text = run("verify", "-", "tree.json", *options, stdin=TABLE)
    document = run("verify", "-", "tree.json", *options, "--json", stdin=TABLE)
    assert text.status == document.status == status
    assert text.out.startswith(f"{verdict}: ")
    assert json.loads(document.out)["verdict"] == verdict


def test_a_finding_as_json(run):
    Path("t.csv").write_text(TABLE)
    assert json.loads(run("verify", "t.csv", "-", "--json", stdin='"P"').out)["findings"] == [
        {
            "rule": "early-leaf",
            "verdict": "invalid",
            "message": "it stops, though there is gain to be had",
            "path": [],
            "counts": {"P": 1, "Q": 1},
            "chosen": {"attribute": None, "label": "P", "gain": None, "exact_gain": None},
            "admissible": [{"attribute": "A", "label": None, "gain": 1.0, "exact_gain": "1"}],
            "gap": 1.0,
            "exact_gap": "1",
            "only_a_tie": False,
            "rows": [1, 2],
        }
    ]


def test_a_models_own_limits_count_unless_the_rules_are_named(run):
    run("fit", "example:loan", "--max-depth", 1, "-o", "model.json")
    own = run("verify", "example:loan", "model.json")
    assert (own.status, own.out.splitlines()[-1]) == (0, "Declared rules: max-depth 1")
    assert run("verify", "example:loan", "model.json", "--rules", "id3").status == 1
    assert run("verify", "example:loan", "model.json", "--max-depth", 2).status == 1
    run("fit", "example:loan", "--seed", 0, "-o", "model.json")
    assert "Declared rules: seed 0" in run("verify", "example:loan", "model.json", "--strict").out
    assert run("verify", "example:loan", "model.json", "--strict", "--min-rows", 0).status == 1


def test_queries_without_a_header_must_be_laid_out_as_the_table_was(run):
    rows = EXAMPLES["example:weather"].text.partition("\n")[2]
    run("fit", "-", "-o", "model.json", stdin=rows)
    assert run("predict", "model.json", "-", stdin="rainy,,high,TRUE").out == "column5\nno\n"
    for query, message in [
        ("1,rainy,hot,high,TRUE", "column2 has the values of another column"),
        ("a,b,c,d\nrainy,hot,high,TRUE", "line 1 has none of the model's values"),
        ("rainy,hot,high", "does not name the model's columns"),
    ]:
        status, _, err = run("predict", "model.json", "-", stdin=query)
        assert (status, message in err) == (2, True)
    names = "column4,column3,column2,column1"
    assert run("predict", "model.json", "-", "--names", names, stdin="TRUE,,,rainy").status == 0


def test_predict_matches_columns_by_name(run):
    Path("model.json").write_text(MODEL)
    rows = "windy,extra,humidity,outlook,temperature\nTRUE,,high,rainy,hot\nTRUE,,high,foggy,hot"
    result = run("predict", "model.json", "-", stdin=rows)
    assert result.out == "play\nno\nyes\n"
    assert "'outlook' has values that the model never saw: 'foggy'" in result.err
    assert "1 of them met a value with no branch" in result.err
    assert json.loads(run("predict", "model.json", "-", "--json", "--shares", stdin=rows).out) == {
        "predictions": ["no", "yes"],
        "shares": [{"no": 1, "yes": 0}, {"no": 5 / 14, "yes": 9 / 14}],
    }


def test_trees_lists_up_to_its_limit(run):
    assert run("trees", "example:loan", "--count").out == "2\n"
    assert run("trees", "example:loan", "--count", "--budget", 0).out == "at least 1\n"
    listed = run("trees", "example:loan", "--format", "json", "--limit", 0).out.splitlines()
    assert [run("verify", "example:loan", "-", stdin=line).status for line in listed] == [0, 0]
    cut = run("trees", "example:loan", "--format", "dict", "--limit", 1)
    assert (cut.out.count("\n"), "there are more" in cut.err) == (1, True)


def test_an_index_column_gets_a_note(run):
    assert (
        "'id': if that is an index, use --ignore"
        in run("fit", "-", stdin="id,A,c\n1,a,P\n2,a,Q").err
    )


def test_users_text_stays_text(run):
    Path("t.csv").write_text('\x1b[2J,=c\n"a\nb",=1+1\n\x9b,-1\n\u202e,x;@y\n')
    Path("wrong.json").write_text('{"\\u001b[2J": {"\\u0007": "\\ud800"}}')
    run("fit", "t.csv", "-o", "model.json")
    assert run("predict", "model.json", "t.csv").out == "'=c\n'=1+1\n-1\n\"x;@y\"\n"
    assert (
        json.loads(run("predict", "model.json", "t.csv", "--json").out)["predictions"][0] == "=1+1"
    )
    for command in (
        "fit t.csv",
        "fit t.csv --format dict",
        "fit t.csv --target none",
        "verify t.csv wrong.json",
        "verify t.csv wrong.json --json",
    ):
        _, out, err = run(*command.split())
        assert "[2J" in out + err
        assert (out + err).replace("\n", "").isprintable()


def damaged(old, new):
    assert old in MODEL
    return MODEL.replace(old, new, 1)


PREDICT = "predict f example:weather"


@pytest.mark.parametrize(
    ("command", "content", "message"),
    [
        ("fit f", "", "f: it is empty"),
        ("fit f", ",,\n,,", "f: every cell is blank"),
        ("fit f", "A,class\n", "f: it has a header but no rows"),
        ("fit f", 'A,class\n"a\n",P\n\nb\n', "f: line 5 has 1 cell, but line 1 has 2"),
        ("fit f", TABLE + "c,P,x", "f: line 4 has 3 cells, but line 1 has 2"),
        ("fit f", "My data\n" + TABLE, "remove any title"),
        ("fit f", "My data,\n" + TABLE, "remove any title"),
        ("fit f", TABLE + "\nc, \n", "f: line 5 has a blank class, in column 'class'"),
        ("fit f", TABLE + '"c,P\nd,Q', "f: line 4 has a stray quote"),
        ("fit f", "A class\na P", "f: it has one column"),
        ("fit f", "A,A,class\na,b,P", "f: 'A' is twice among the column names"),
        ("fit f", TABLE + "\udcb2,P", "f: line 4 is not utf-8 text: save it as UTF-8 CSV, or give"),
        ("fit f", "A\0,\0B\0", "NUL bytes"),
        ("fit f --encoding nonsense", TABLE, "the encoding 'nonsense'"),
        ("fit f --target B", TABLE, "f: no column 'B': the columns are 'A', 'class'"),
        ("fit f --ignore 0", TABLE, "or positions 1 to 2"),
        ("fit f --ignore class", TABLE, "'class' is both ignored and the class"),
        ("fit f --names A", TABLE, "it has 2 columns, but --names has 1"),
        ("fit f --max-depth -1", TABLE, "--max-depth: '-1' is not a whole number"),
        ("fit f --min-gain 1/0", TABLE, "'1/0' is not a number of bits"),
        ("fit f --class-order R", TABLE, "the tie order has 'R'"),
        ("fit f --rules c99", TABLE, "invalid choice: 'c99'"),
        ("fit f -o ./f", TABLE, "that is an input"),
        ("fit f -o nowhere/x", TABLE, "nowhere/x: No such file"),
        ("fit f.xls", "", "save the table as CSV"),
        ("verify example:loan f", TABLE, "are the arguments in order?"),
        ("fit missing", "", "missing: No such file"),
        ("fit example:iris", "", "there are 'example:loan'"),
        ("", "", "required: COMMAND"),
        ("verify example:loan f", "{'A': 'P'}", "f: not valid JSON at line 1, column 2"),
        ("verify example:loan f", '{"A": {"a": "P", "a": "Q"}}', "'a' is twice"),
        ("verify example:loan f", "[" * 10**6, "nested too deeply"),
        ("verify example:loan f", "1" * 5000, "too many digits"),
        ("verify example:loan f", TREE, "--names"),
        (PREDICT, TREE, "f: not a saved model"),
        (PREDICT, MODEL[:-40], "f: not valid JSON at line 15"),
        (PREDICT, damaged('"version": 1', '"version": 2'), "format version 2, and this id3ref"),
        (PREDICT, damaged('"version": 1', '"version": true'), "f: damaged model"),
        (PREDICT, damaged('"yes": 4', '"yes": "4"'), "$.nodes[1].counts"),
        (PREDICT, damaged('"yes": 4', '"yes": 5'), "node 0 has counts that are not the sum"),
        (PREDICT, damaged('"yes": 4', '"yes": 0'), "node 1 needs counts above zero"),
        (PREDICT, damaged('"label": "no"', '"label": "x"'), "node 3 has a class that"),
        (PREDICT, damaged('"sunny": 3', '"sunny": 0'), "node 0 leads to 0"),
        (PREDICT, damaged('"sunny": 3', '"foggy": 3'), "node 0 needs an attribute and branches"),
        ("predict f example:loan", MODEL, "line 1 does not name the model's columns"),
        ("predict f example:weather --header --names a,b,c,windy,e", MODEL, "needs 'outlook'"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_bad_input_gets_one_line_and_status_2(run, command, content, message):
    raw = content.encode(errors="surrogateescape")
    Path("f").write_bytes(raw)
    status, out, err = run(*command.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert Path("f").read_bytes() == raw


@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_old_file_whole(run, monkeypatch, failure):
    def fail(_):
        raise failure

    Path("model.json").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    assert run("fit", "example:loan", "-o", "model.json").status in (2, 130)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"model.json": "old"}


def test_a_file_on_standard_input_is_not_written_over(tmp_path, monkeypatch, capsys):
    path = tmp_path / "t.csv"
    path.write_text(TABLE)
    with path.open() as file:
        monkeypatch.setattr("sys.stdin", file)
        assert main(["fit", "-", "-o", str(path)]) == 2
    assert "that is an input" in capsys.readouterr().err
    assert path.read_text() == TABLE


def test_a_crash_is_never_taken_for_a_verdict(run, monkeypatch):
    monkeypatch.setattr("id3ref.oracle.verifying.judge", lambda *_: 1 / 0)
    status, out, err = run("verify", "example:loan", "-", stdin='"P"')
    assert (status, out, "internal error" in err) == (2, "", True)


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_writing_keeps_links_and_permissions(run):
    Path("private.json").touch(0o600)
    Path("link.json").symlink_to("private.json")
    run("fit", "example:loan", "-o", "link.json")
    assert load("private.json") == fit(read("example:loan"))
    assert Path("private.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name != "posix", reason="pipes")
def test_a_closed_pipe_ends_quietly(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "id3ref", "trees", "example:loan"]
    result = subprocess.run(
        command, stdout=writer, stderr=subprocess.PIPE, cwd=tmp_path, check=False
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
