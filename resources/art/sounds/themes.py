"""The side quests' themes. Each has four parts of about ten seconds, and no two are alike."""

from dataclasses import dataclass

from sounds.synth import (
    Sound,
    Voice,
    mix,
    noise,
    one_after_another,
    reed,
    square,
    sweep,
    triangle,
    tune,
)


@dataclass(frozen=True)
class Theme:
    voice: Voice
    beat: float
    """In seconds."""
    drums: bool
    parts: list[tuple[str, str]]
    """A melody and its bass."""

    def sound(self) -> Sound:
        return one_after_another(self._part(*part) for part in self.parts)

    def _part(self, melody: str, bass: str) -> Sound:
        if len(melody.split()) != len(bass.split()):
            raise ValueError(f"The bass is not as long as the melody: {melody}")
        lead, low = tune(self.voice, melody, self.beat), tune(triangle, bass, self.beat, 0.4)
        kick = sweep(triangle, 130, 40, 2 * self.beat, 6)
        snare = sweep(noise, 7000, 5000, 2 * self.beat, 12)
        rhythm = (kick + snare) * (len(melody.split()) // 4) if self.drums else []
        return mix((lead, 0.6), (low, 0.55), (rhythm, 0.3))[: len(lead)]


def _riff(pattern: str, chords: str) -> str:
    """`pattern` once for each chord, which is a low note and a high one, such as a2/e3."""
    notes = (chord.split("/") for chord in chords.split())
    return " ".join(pattern.replace("L", low).replace("H", high) for low, high in notes)


_DRIVE, _WALTZ = "L L H L L L H L", "L H H L H H"
_DRIFT, _MARCH = "L - - - H - - -", "H . H L H . H L"

THEMES = {
    "saws": Theme(reed, 0.16, True, [
        (
            "e4 . e4 g4 a4 - g4 e4  b4 - a4 g4 a4 - - .  e4 . e4 g4 a4 - b4 d5 "
            "b4 - - a4 g4 - f#4 .  c5 . c5 b4 a4 - g4 a4  b4 - g4 e4 g4 - - . "
            "a4 . a4 c5 b4 a4 g4 f#4  e4 - - - . . b3 d4",
            _riff(_DRIVE, "e2/e3 e2/e3") + " e2 e2 e3 e2 g2 g2 g3 g2 "
            + _riff(_DRIVE, "d2/d3 c2/c3 e2/e3") + " a2 a2 a3 a2 b2 b2 b3 b2 "
            + _riff(_DRIVE, "e2/e3"),
        ),
        (
            "g4 . b4 d5 g5 - d5 b4  a4 . d5 f#5 a5 - f#5 d5  g5 - f#5 e5 b4 - e5 g5 "
            "e5 - - c5 g4 - - .  g4 . b4 d5 g5 - a5 b5  a5 - f#5 d5 a4 - d5 f#5 "
            "e5 g5 e5 c5 e5 g5 a5 g5  f#5 - d#5 - b4 - - .",
            _riff(_DRIVE, "g2/g3 d2/d3 e2/e3 c2/c3 g2/g3 d2/d3 c2/c3 b1/b2"),
        ),
        (
            "a4 - - . c5 - - .  e5 - d5 c5 b4 - a4 .  g4 - - . b4 - - .  e5 - b4 g4 e4 - - . "
            "e4 g4 c5 . e4 g4 c5 .  f#4 a4 d5 . f#4 a4 d5 .  b4 . b4 d#5 f#5 - d#5 b4 "
            "a4 - g4 - f#4 - d#4 .",
            _riff("L - . H L - . H", "a2/a3 a2/a3 e2/e3 e2/e3 c2/c3 d2/d3 b1/b2 b1/b2"),
        ),
        (
            "e5 . e5 g5 a5 - g5 e5  b5 - a5 g5 e5 - - .  d5 . d5 g5 b5 - a5 g5 "
            "a5 - f#5 d5 f#5 - - .  g5 . g5 e5 c5 - e5 g5  b5 - g5 e5 b4 - - . "
            "b4 d#5 f#5 d#5 b4 f#5 a5 f#5  e5 - b4 - e4 - . .",
            _riff(_DRIVE, "e2/e3 e2/e3 g2/g3 d2/d3 c2/c3 e2/e3 b1/b2 e2/e3"),
        ),
    ]),
    "snow": Theme(triangle, 0.21, False, [
        (
            "g5 - e5 c5 e5 g5  a5 - f5 c5 f5 a5  g5 e5 g5 c6 - b5  a5 - g5 d5 - . "
            "f5 - d5 b4 d5 f5  e5 - g5 c6 - a5  g5 f5 e5 d5 e5 d5  c5 - - - . .",
            "c3 g3 g3 c3 g3 g3  f3 a3 a3 f3 a3 a3  c3 g3 g3 e3 g3 g3  g2 d3 d3 g2 b2 d3 "
            "g2 f3 f3 g2 f3 f3  c3 g3 g3 a2 e3 e3  f2 a2 c3 g2 b2 d3  c3 g2 e2 c2 - -",
        ),
        (
            "a5 - e5 c5 e5 a5  g5 - e5 b4 e5 g5  f5 a5 c6 a5 - f5  e5 - - g5 - . "
            "d5 f5 a5 f5 - d5  c5 e5 g5 e5 - c5  d5 f#5 a5 c6 b5 a5  g5 - - - . .",
            _riff(_WALTZ, "a2/e3 e2/b2 f2/c3 c3/g3 d3/a3 c3/g3 d3/a3 g2/d3"),
        ),
        (
            "c5 - - f5 - -  d5 - - g5 - -  e5 - g5 b5 - g5  a5 - - e5 - . "
            "f5 e5 f5 a5 - f5  e5 d5 e5 g5 - e5  d5 - b4 g4 b4 d5  f5 - - d5 - .",
            _riff("L - - H - -", "f2/a3 g2/b3 e2/g3 a2/c3 f2/a3 c3/g3 g2/d3 g2/b2"),
        ),
        (
            "e5 g5 c6 g5 e5 g5  f5 a5 c6 a5 f5 a5  g5 - c6 e6 - c6  d6 - b5 g5 - . "
            "a5 - c6 a5 g5 f5  e5 - g5 e5 d5 c5  d5 e5 f5 g5 a5 b5  c6 - - - . .",
            _riff(_WALTZ, "c3/g3 f3/a3 c3/g3 g2/d3 f2/c3 c3/g3 g2/f3") + " c3 e3 g3 c3 - -",
        ),
    ]),
    "gravity": Theme(triangle, 0.23, False, [
        (
            "d4 a4 e5 f5 - - e5 a4  a#3 f4 d5 e5 - - d5 f4  f4 c5 g5 a5 - - g5 c5 "
            "c4 g4 d5 e5 - - - .  d4 a4 f5 a5 - - g5 f5  g4 d5 f5 e5 - - c#5 a4",
            _riff(_DRIFT, "d2/a2 a#1/f2 f2/c3 c2/g2 d2/a2 g2/a2"),
        ),
        (
            "g4 a#4 d5 g5 - - f5 d5  f5 - e5 d5 a4 - - .  a#4 d5 f5 a#5 - - a5 f5 "
            "a5 - g5 f5 c5 - - .  d5 - g5 - a#5 - a5 g5  e5 - - - a4 - - .",
            _riff(_DRIFT, "g2/d3 d2/a2 a#1/f2 f2/c3 g2/d3 a2/c#3"),
        ),
        (
            "f5 - - - d5 - - -  g5 - - - e5 - - .  a5 - - g5 e5 - c5 - "
            "d5 - - - . . a4 d5  a#4 - d5 - g5 - f5 -  e5 - c#5 - a4 - - .",
            _riff("L - H - L - H -", "a#2/f3 c3/g3 a2/e3 d3/f3 g2/d3 a2/e3"),
        ),
        (
            "a5 f5 d5 a4 d5 f5 a5 -  g5 e5 c5 g4 c5 e5 g5 -  f5 d5 a#4 f4 a#4 d5 f5 - "
            "c5 f5 a5 c6 - - a5 f5  e5 - a5 - g5 - e5 c#5  d5 - - - - - . .",
            _riff(_DRIFT, "d2/a2 c2/g2 a#1/f2 f2/c3 a2/e2 d2/a2"),
        ),
    ]),
    "invaders": Theme(square, 0.17, True, [
        (
            "a4 . c5 . e5 - d5 c5  . a4 . c5 b4 - - .  f4 . a4 . c5 - b4 a4  . g#4 . b4 e5 - - . "
            "a5 . e5 . c5 - d5 e5  f5 - e5 d5 c5 - b4 .  d5 . f5 . e5 - b4 g#4  a4 - - - . . . .",
            _riff(_MARCH, "e2/a2 e2/a2 c2/f2 b1/e2 e2/a2") + " d2 . d2 a2" * 3 + " e2 . e2 b1 "
            + _riff(_MARCH, "e2/a2"),
        ),
        (
            "c5 . e5 . g5 - e5 c5  . b4 . d5 g5 - - .  a4 . c5 . e5 - a5 e5  . g5 . e5 b4 - - . "
            "a4 c5 f5 . a4 c5 f5 .  g4 c5 e5 . g4 c5 e5 .  f5 - e5 d5 a4 - d5 f5 "
            "e5 - - - g#4 - b4 .",
            _riff(_MARCH, "g2/c3 d2/g2 e2/a2 b1/e2 c2/f2 g2/c3 a2/d3 b1/e2"),
        ),
        (
            "a4 . . a4 . . e4 .  a4 . c5 . a4 - - .  a#4 . . a#4 . . f4 .  a#4 . d5 . a#4 - - . "
            "c5 . . c5 . . a4 .  c5 . e5 . a5 - - .  g#5 . e5 . d5 . b4 .  g#4 b4 d5 e5 g#5 - - .",
            _riff("H . L . H . L .", "e2/a2 e2/a2 f2/a#2 f2/a#2 e2/a2 e2/a2 b1/e2 b1/e2"),
        ),
        (
            "a5 e5 c5 e5 a5 - . a5  g5 d5 b4 d5 g5 - . g5  f5 c5 a4 c5 f5 - . f5 "
            "e5 - g#5 - b5 - - .  a5 . e5 c5 . e5 a5 .  f5 . d5 a4 . d5 f5 . "
            "e5 d5 c5 b4 e5 - g#4 b4  a4 - - - . . . .",
            _riff(_MARCH, "e2/a2 d2/g2 c2/f2 b1/e2 e2/a2 a2/d3 b1/e2 e2/a2"),
        ),
    ]),
}  # fmt: skip
