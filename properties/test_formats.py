"""What is written reads back, and what is damaged is refused with the package's own error."""

import csv
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import Table, any_tables, limits, tables, tie_orders

from id3ref import InputError, Rules, fit, load, predict, read, save, to_text, verify


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("formats") / "file"


@st.composite
def awkward_tables(draw, texts):
    table = draw(tables(min_attributes=1))
    words = draw(st.lists(texts.filter("class".__ne__), min_size=11, max_size=11, unique=True))
    new = dict(zip("abcPQRSABCD", words, strict=True))
    return Table([tuple(map(new.get, row)) for row in table.rows], [new[n] for n in table.names])


@given(st.data(), any_tables() | awkward_tables(st.text()), limits())
def test_a_saved_model_loads_equal(path, data, table, limits):
    tree = fit(table.data, Rules(**limits, **data.draw(tie_orders(table))))
    save(tree, path)
    assert load(path) == tree
    assert hash(load(path)) == hash(tree)
    assert verify(table.data, path, strict=True).verdict == "valid"


cells = st.text("ab1.é优,;\t\"'\n\r \\", min_size=1, max_size=4).filter(lambda t: t == t.strip())


@given(awkward_tables(cells), st.sampled_from(",;\t"), st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_table_written_with_quotes_reads_back_equal(path, table, delimiter, end):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter=delimiter, lineterminator=end, quoting=csv.QUOTE_ALL)
        writer.writerows([[*table.names, "class"], *table.rows])
    assert read(path, header=True) == table.data


@given(st.binary() | st.text('ab ,;\t"\n\r').map(str.encode), st.none() | st.booleans())
def test_any_bytes_give_a_table_or_an_input_error(path, content, header):
    path.write_bytes(content)
    with suppress(InputError):
        data = read(path, header=header)
        assert verify(data, fit(data)).ok


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.floats() | st.sampled_from("aAPQ"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("aAP"), inner),
    max_leaves=3,
)


@given(st.data(), tables(min_attributes=1))
def test_a_damaged_model_is_refused_or_else_fully_usable(path, data, table):
    save(fit(table.data), path)
    document = json.loads(path.read_text(encoding="utf-8"))
    slots = [(document, key) for key in document]
    for owner, key in slots:
        if isinstance(inner := owner[key], dict | list):
            slots += [(inner, k) for k in (inner if isinstance(inner, dict) else range(len(inner)))]
    owner, key = data.draw(st.sampled_from(slots))
    if data.draw(st.booleans()):
        del owner[key]
    else:
        owner[key] = data.draw(json_values)
    path.write_text(json.dumps(document), encoding="utf-8")
    with suppress(InputError):
        tree = load(path)
        assert len(to_text(tree).splitlines()) == len(document["nodes"])
        assert len(predict(tree, table.data)) == len(table.rows)
        verify(table.data, tree)
