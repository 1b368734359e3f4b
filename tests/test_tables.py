"""Tables as people save them."""

import pytest

from id3ref import InputError, read
from id3ref.formats.examples import EXAMPLES

WEATHER = EXAMPLES["example:weather"].text
HEADER, _, ROWS = WEATHER.partition("\n")


@pytest.fixture
def reading(tmp_path):
    def reader(text, **options):
        (tmp_path / "t.csv").write_bytes(text.encode(options.get("encoding", "utf-8")))
        return read(tmp_path / "t.csv", **options)

    return reader


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\ufeff" + WEATHER, id="byte-order mark"),
        pytest.param(WEATHER.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(WEATHER.replace("\n", "\r"), id="CR"),
        pytest.param(WEATHER.replace(",", ";"), id="semicolons"),
        pytest.param("sep=;\r\n" + WEATHER.replace(",", ";"), id="a spreadsheet's hint"),
        pytest.param(WEATHER.replace(",", "\t"), id="tabs"),
        pytest.param(WEATHER.replace(",", " ,\xa0 "), id="padding"),
        pytest.param(WEATHER.replace("hot", ' "hot"'), id="quotes"),
        pytest.param("\n,,,,\n" + WEATHER.replace("\n", "\n \n") + "\n,,\n", id="blank rows"),
        pytest.param("," + WEATHER.replace("\n", ",\n,") + ",", id="blank columns"),
    ],
)
def test_the_same_table_saved_another_way(reading, text):
    assert reading(text) == read("example:weather")


def test_another_encoding_is_read_on_request(reading):
    assert reading(EXAMPLES["example:loan"].text, encoding="gbk") == read("example:loan")


def test_values_are_never_retyped_or_merged(reading):
    values = ("None", "NA", "null", "007", "7", "1", "1.0", "True", "?", "", "a;b;c;d")
    data = reading("x,class\n" + "\n".join(f"{value},P" for value in values))
    assert data.attributes[0].cells == values


def test_a_first_row_of_data_is_not_taken_for_a_header(reading):
    data = reading(ROWS, target=1, ignore=[-1, "column2"])
    assert (len(data), data.names, data.target.name) == (14, ("column3", "column4"), "column1")


@pytest.mark.parametrize("text", [WEATHER, ROWS, WEATHER.replace("outlook", "Outlook")])
def test_names_fit_a_file_with_or_without_that_header(reading, text):
    assert reading(text, names=HEADER.split(",")) == read("example:weather")


def test_the_caller_can_overrule_the_first_row(reading):
    assert len(reading(WEATHER, header=False)) == 15
    assert reading(ROWS, header=True).target.name == "no"
    assert reading(WEATHER, header=True, names=list("abcde")).names == tuple("abcd")


def test_a_value_may_equal_its_columns_name(reading):
    assert reading("A,class\nA,P\nb,Q").names == ("A",)


def test_a_name_wins_over_a_position(reading):
    assert reading("3,2,1\na,b,c", target="1", ignore=1).names == ("2",)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        pytest.param("sunny,hot,high,FALSE,maybe\n" + ROWS, {}, id="a class of its own"),
        pytest.param("5.1,3.5,P\n4.9,3.0,P\n7.0,3.2,Q", {}, id="values of its own"),
        pytest.param(f"{WEATHER}\n{WEATHER}", {}, id="two files joined"),
        pytest.param("0,1,2\n0,1,1\n1,0,2", {}, id="numbered columns"),
        pytest.param(WEATHER, {"names": list("abcde")}, id="other names"),
    ],
)
def test_a_doubtful_first_row_is_not_guessed_at(reading, text, options):
    with pytest.raises(InputError, match=r"line 1 .* give --header or --no-header"):
        reading(text, **options)
