"""Trying out format_time, and telling what is wrong with a time."""

import re
from collections.abc import Sequence

from jumpstart.grading.checks import as_kind, fail, recognise
from jumpstart.grading.game import Game
from jumpstart.grading.plans import planned
from jumpstart.grading.values import show
from plans.stopwatch import formatted


def clock_face(hundredths: int) -> str:
    seconds, fraction = divmod(hundredths, 100)
    return "{:02}:{:02}.".format(*divmod(seconds, 60)) + f"{fraction:02}"


def expect_formats(game: Game, cases: Sequence[tuple[int, int]]) -> None:
    """Each case is ticks and an update rate. A time may be rounded down, or to the nearest."""
    with planned(formatted, game, *cases[0]):
        answers = game.stopwatch.function("format_time", object).each(cases)
    for (ticks, rate), answer in zip(cases, answers, strict=True):
        down, nearest = 100 * ticks // rate, (200 * ticks + rate) // (2 * rate)
        with planned(formatted, game, ticks, rate):
            text = as_kind(answer, "format_time(...)", str)
            if text not in (clock_face(down), clock_face(nearest)):
                unchanged = all(each == "00:00.00" for each in answers)
                fail(
                    f"{ticks} ticks at {rate} a second should read {clock_face(down)!r}, "
                    f"but format_time returns {show(text)}.",
                    "format-placeholder" if unchanged else _slip(text, ticks, rate),
                )


def _slip(text: str, ticks: int, rate: int) -> str | None:
    total = 100 * ticks // rate
    parts, right = re.split("[:.]", text), re.split("[:.]", clock_face(total))
    minutes, seconds, fraction = right
    unwrapped = [[s, f] for s in (seconds, f"{total // 100:02}") for f in (fraction, f"{total:02}")]
    mistakes = {
        "no-f": "{" in text,
        "decimals-shown": len(parts) > 3,
        "separators": re.findall(r"\d+", text) == right,
        "no-padding": [part.strip().zfill(2) for part in parts] == right,
        "rate-typed-in": text == clock_face(2 * ticks),
        "ticks-as-hundredths": parts == [minutes, seconds, f"{ticks % rate:02}"]
        or text == clock_face(ticks),
        "rounding-error": text == clock_face(total - 1),
        "not-wrapped": parts[:1] == [minutes] and parts[1:] in unwrapped,
        "no-hundredths": parts == [minutes, seconds, "00"],
        "wrong-minutes": parts[2:] == right[2:] and (total >= 6000 or parts[1] == seconds),
    }
    return recognise(mistakes)
