"""Bytes as text. Files of the course's own are plain `utf-8-sig`, and need nothing from here."""

import io
import math
import tokenize

_NARROW = ["utf_8", "cp1252", "latin_1"]
_MARKED = ["utf_16", "utf_32"]
_UNMARKED = ["utf_16_le", "utf_16_be"]


def decode(data: bytes) -> tuple[str, str]:
    """A sheet, a map or a setting as somebody saved it: its text, and the encoding to save it in.

    A file that is not text has a NUL in its text.
    """
    from charset_normalizer import CharsetMatch, from_bytes

    # Left to itself, the library prefers whatever looks most like prose. Names and numbers do
    # not: it would take "Zoë Åsa,442" for Chinese. So the order of preference is ours.
    def oddness(reading: CharsetMatch) -> tuple[bool, int]:
        return "\0" in str(reading), [*_NARROW, reading.encoding].index(reading.encoding)

    likely = _NARROW + _MARKED + _UNMARKED * (data.count(0) > len(data) / 20)
    found = from_bytes(data, threshold=math.inf, cp_isolation=likely, preemptive_behaviour=False)
    best = min(found, key=oddness)
    return str(best), "utf_8_sig" if best.bom and best.encoding == "utf_8" else best.encoding


def decode_source(data: bytes) -> str:
    """A module as `tokenize.open` reads it. One that Python refuses still has lines to show."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return io.TextIOWrapper(io.BytesIO(data), encoding, "replace").read()
    except (SyntaxError, LookupError, UnicodeError):
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig", "replace").read()
