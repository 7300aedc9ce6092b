import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundkeeper import Fight, InputError
from roundkeeper.content.importing.formats import LARGEST_TEXT, read_import
from tests.content.importing.helpers import (
    names,
    uvtt,
)
from tests.content.importing.samples import COLUMN, DONJON_GRID, EARLY, LATE, LINE, MONSTER, PARTY


@pytest.mark.parametrize("text", [LINE, COLUMN * 2, f"{EARLY}\n{LATE}"])
def test_what_import_prints_is_an_encounter(text):
    found = read_import(text)
    assert len(names(Fight.from_text(found.as_yaml()))) == sum(
        each.get("count", 1) for each in found.creatures
    )


@given(
    st.sampled_from([LINE, COLUMN, EARLY]),
    st.integers(0, 400),
    st.text(max_size=6),
    st.integers(0, 9),
)
def test_damaged_text_is_refused_or_gives_an_encounter_that_loads(text, place, junk, lost):
    try:
        found = read_import(text[:place] + junk + text[place + lost :])
    except InputError:
        return
    assert names(Fight.from_text("map: 60x60\n" + found.as_yaml()))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "empty"),
        (b"Dear diary, the level was hard.", "nothing here can be imported"),
        (b"%PDF-1.7", "PDF"),
        (b"Orc: AC 6; MV 9; #AT", "nothing here|cut off"),
        (b'{"name": "a 5e monster"}', "JSON is not"),
        (uvtt().encode()[:90], "cut off"),
        (b'{"a":' * 100_000, "damaged"),
        (b"<html><p>AC 5</p></html>", "XML is not"),
        (f"Zo\u00eb's {LINE}".encode("cp1252"), "line 1: this is not UTF-8"),
        (b"a" * (LARGEST_TEXT + 1), "limit of 5 MB"),
        (b'{"resolution": {}, "lights": [' + b"{}," * 3_500_000 + b"{}]}", "limit of 10 MB"),
        (b"<Monster>" + b"<a/>" * 50_000 + b"</Monster>", "limit of 50,000 elements"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_named_as_such(data, cause):
    with pytest.raises(InputError, match=cause):
        read_import(data)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("text", [LINE, PARTY, MONSTER, DONJON_GRID, uvtt()], ids=range(5))
def test_any_kind_of_unicode_reads_the_same(text, encoding):
    assert read_import(text.encode(encoding)) == read_import(text)
