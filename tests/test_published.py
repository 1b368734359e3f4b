"""Public tables: the figures in print, the close calls, and real data."""

import json
import re

import pytest

import id3ref
from id3ref import Dataset, Rules, conditional_entropy, entropy, fit, gain, read, to_dict, verify

TABLES = {
    "textbook/loan.csv": {"ignore": "序号"},
    "textbook/AllElectronics.csv": {"ignore": "RID"},
    "textbook/playtennis.csv": {"ignore": "Day"},
    "textbook/watermelon2.0.csv": {"ignore": "编号"},
    "textbook/lenses.txt": {"names": ["age", "prescript", "astigmatic", "tearRate", "lenses"]},
}


def where(data, **conditions):
    names = [column.name for column in data.columns]
    rows = zip(*(column.cells for column in data.columns), strict=True)
    kept = [row for row in rows if all(row[names.index(k)] == v for k, v in conditions.items())]
    return Dataset.from_rows(kept, names)


def recompute(data, quantity):
    """An entropy, a gain or a tree, or `None` for any other kind of figure."""
    quantity, _, place = quantity.partition(" at ")
    if "=" in place:
        data = where(data, **dict([place.split("=")]))
    if quantity in ("final tree", "subtree"):
        return to_dict(fit(data))
    match re.split(r"[()|=]", quantity):
        case ["H", "D", ""]:
            return entropy(data)
        case ["H", "D", name, ""] | ["E" | "Info", name, ""]:
            return conditional_entropy(data, name)
        case ["H", name, value, ""]:
            return entropy(where(data, **{name: value}))
        case ["Gain", name, ""]:
            return gain(data, name)
    return None


@pytest.mark.rule("entropy", "gain", "best-gain")
def test_every_published_entropy_gain_and_tree(public):
    tables = {name: read(public / name, **options) for name, options in TABLES.items()}
    tables["weka/weather.nominal.arff"] = read("example:weather")
    checked = 0
    for figure in json.loads((public / "published.json").read_text(encoding="utf-8")):
        if figure["dataset"] not in tables:
            continue
        found = recompute(tables[figure["dataset"]], figure["quantity"])
        if found is None:
            assert not re.search(r"^(H|E|Info|Gain)\(|tree", figure["quantity"])
            continue
        checked += 1
        if isinstance(found, dict):
            assert found == figure["recomputed"] == figure["printed"]
        else:
            assert float(round(found, 10)) == figure["recomputed"], figure
            digits = len(figure["printed"].partition(".")[2])
            agrees = f"{found:.{digits}f}" == figure["printed"]
            assert agrees == (figure["status"] == "match"), figure
    assert checked == 76


@pytest.mark.rule("entropy")
def test_entropy_can_exceed_one_bit(public):
    assert f"{entropy(read(public / 'uci/car.data')):.8f}" == "1.20574097"


@pytest.mark.rule("trees", "ties")
def test_the_ties_in_zhous_training_split(public):
    data = read(public / "textbook/watermelon2.0.csv")
    rows = list(zip(*(column.cells for column in data.columns), strict=True))
    training = [rows[n - 1] for n in (1, 2, 3, 6, 7, 10, 14, 15, 16, 17)]
    data = Dataset.from_rows(training, [*data.names, "好瓜"], ignore="编号")
    roots = [tree.root for tree in id3ref.trees(data)]
    assert {root.attribute for root in roots} == {"色泽", "脐部"}
    below = [root.branches for root in roots if root.attribute == "脐部"]
    assert {each["凹陷"].attribute for each in below} == {"色泽", "根蒂", "纹理"}
    assert {each["稍凹"].attribute for each in below} == {"根蒂", "敲声", "触感"}
    assert fit(data, Rules(attribute_order=["脐部"])).root.attribute == "脐部"


def test_the_built_in_tables_are_the_published_ones(public):
    assert read("example:loan") == read(public / "textbook/loan.csv", ignore=1)
    computers = read(public / "textbook/AllElectronics.csv", ignore=1)
    assert read("example:buys-computer").attributes == computers.attributes
    assert read("example:buys-computer").target.cells == computers.target.cells
    rows = (public / "weka/weather.nominal.arff").read_text().partition("@data")[2].split()
    cells = (column.cells for column in read("example:weather").columns)
    assert list(map(",".join, zip(*cells, strict=True))) == rows


def stump(data, attribute):
    alone = Dataset([column for column in data.attributes if column.name == attribute], data.target)
    return to_dict(fit(alone))


@pytest.mark.rule("exact", "best-gain", "tolerance")
@pytest.mark.parametrize("order", [("better", "worse"), ("worse", "better")])
@pytest.mark.parametrize("screen", [True, False])
def test_near_ties(public, from_counts, order, screen):
    rules = Rules(max_depth=1)
    for call in json.loads((public / "close-calls.json").read_text())["near_ties"]:
        data = from_counts(**{name: call[name] for name in order})
        assert fit(data, screen=screen).root.attribute == "better"
        assert verify(data, stump(data, "better"), rules).verdict == "valid"
        report = verify(data, stump(data, "worse"), rules)
        assert report.verdict == "within-tolerance"
        assert float(f"{report.findings[0].gap:.3g}") == call["gap"]
        assert verify(data, stump(data, "worse"), rules, tolerance=0).verdict == "invalid"


@pytest.mark.rule("exact", "ties")
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("copies", [1, 101])
def test_exact_ties(public, from_counts, step, copies):
    for pair in json.loads((public / "close-calls.json").read_text())["exact_ties"]:
        first, second = ([[n * copies for n in row] for row in each] for each in pair[::step])
        data = from_counts(first=first, second=second)
        assert gain(data, "first") == gain(data, "second")
        assert fit(data).root.attribute == "first"
        assert verify(data, stump(data, "second"), Rules(max_depth=1)).verdict == "valid"


@pytest.mark.rule("pure", "predict", "verdict")
@pytest.mark.parametrize(
    ("name", "target", "rows"),
    [("car", -1, 1728), ("nursery", -1, 12960), ("agaricus-lepiota", 1, 8124)],
)
def test_real_tables_are_fitted_without_error_and_verified(public, run, name, target, rows):
    path = public / f"uci/{name}.data"
    labels = [line.split(",")[min(target, 0)] for line in path.read_text().split()]
    assert run("fit", path, "--target", target, "-o", "model.json").status == 0
    assert run("predict", "model.json", path).out.split()[1:] == labels
    assert len(labels) == rows
    assert run("verify", path, "model.json", "--strict").status == 0
    nested = run("fit", path, "--target", target, "--format", "dict").out
    assert run("verify", path, "-", "--target", target, stdin=nested).status == 0
    assert id3ref.load("model.json") == fit(read(path, target=target), screen=False)


@pytest.mark.parametrize(
    ("name", "options", "shape"),
    [
        ("uci/adult.data", {}, (32561, 15)),
        ("uci/house-votes-84.data", {"target": 1}, (435, 17)),
        ("textbook/restaurant.csv", {}, (12, 11)),
        ("textbook/watermelon3.0.csv", {"ignore": "编号"}, (17, 9)),
        ("textbook/watermelon2.0alpha.csv", {}, (17, 8)),
        ("wild/gbk_watermelon3.csv", {"encoding": "gbk"}, (17, 9)),
        ("wild/semicolon_bom_hungarian.txt", {}, (8, 4)),
        ("wild/cr_only_AllElectronics.csv", {}, (14, 6)),
        ("wild/golf.data", {}, (14, 5)),
    ],
)
def test_files_as_they_were_published(public, name, options, shape):
    data = read(public / name, **options)
    assert (len(data), len(data.columns)) == shape
