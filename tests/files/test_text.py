"""Bytes as text, however they were saved."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from jumpstart.files.text import decode, decode_source

WESTERN = ["Zoë", "Åsa", "ß", "É", "Ñandú", "O’Neil", "Šárka", "ann"]
NAMES = [*WESTERN, "李雷", "Иван", "محمد", "Nguyễn", "😀"]
MARKED = ["utf-8-sig", "utf-16", "utf-32"]


def sheets(names):
    name = st.sampled_from(names)
    rows = st.lists(st.tuples(name, name, st.integers(0, 999)), min_size=1, max_size=8)
    return rows.map(lambda rows: "".join("{} {},{}\n".format(*row) for row in rows))


@given(
    st.tuples(sheets(NAMES), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", *MARKED]))
    | st.tuples(sheets(WESTERN), st.just("cp1252"))
)
def test_a_sheet_reads_as_it_was_written_and_is_saved_the_same_way(case):
    text, encoding = case
    read, found = decode(text.encode(encoding))
    assert (read, read.encode(found)) == (text, text.encode(encoding))


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_whatever_is_utf_8_is_read_as_that(text):
    assert decode(text.encode("utf-8"))[0] == text


@given(st.binary())
def test_any_bytes_have_a_reading(data):
    assume(data.strip(b"\xef\xbb\xbf\xff\xfe\0"))
    assert decode(data)[0]
    assert "\r" not in decode_source(data)


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xef\xbb\xbfa = 1\r\n", "a = 1\n"),
        (b"# coding: latin-1\r\n# \xe9\r", "# coding: latin-1\n# é\n"),
        (b"# \xe9\nb = 2\n", "# \ufffd\nb = 2\n"),
        (b"# coding: hex\nb = 2\n", "# coding: hex\nb = 2\n"),
    ],
)
def test_source_reads_as_python_reads_it_or_as_nearly_as_it_can(data, text):
    assert decode_source(data) == text
