"""The sound effects, and the side quests' themes."""

from pathlib import Path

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
    wav_file,
)

# Every game gets the other effects.
ONLY_IN_QUESTS = {"shoot", "explode", "shift"}

# By quest: the lead's voice, the seconds in a beat, the melody, the bass and whether it has drums.
THEMES: dict[str, tuple[Voice, float, str, str, bool]] = {
    "saws": (
        reed,
        0.16,
        "e4 . e4 g4 a4 - g4 e4  b4 - a4 g4 a4 - - .  e4 . e4 g4 a4 - b4 d5  b4 - - a4 g4 - f#4 . "
        "c5 . c5 b4 a4 - g4 a4  b4 - g4 e4 g4 - - .  a4 . a4 c5 b4 a4 g4 f#4  e4 - - - . . b3 d4",
        "e2 e2 e3 e2 " * 4 + "e2 e2 e3 e2 g2 g2 g3 g2 d2 d2 d3 d2 d2 d2 d3 d2 "
        + "c2 c2 c3 c2 " * 2 + "e2 e2 e3 e2 " * 2 + "a2 a2 a3 a2 b2 b2 b3 b2 " + "e2 e2 e3 e2 " * 2,
        True,
    ),
    "snow": (
        triangle,
        0.2,
        "g5 - e5 c5 e5 g5  a5 - f5 c5 f5 a5  g5 e5 g5 c6 - b5  a5 - g5 d5 - . "
        "f5 - d5 b4 d5 f5  e5 - g5 c6 - a5  g5 f5 e5 d5 e5 d5  c5 - - - . .",
        "c3 g3 g3 c3 g3 g3 f3 a3 a3 f3 a3 a3 c3 g3 g3 e3 g3 g3 g2 d3 d3 g2 b2 d3 "
        "g2 f3 f3 g2 f3 f3 c3 g3 g3 a2 e3 e3 f2 a2 c3 g2 b2 d3 c3 g2 e2 c2 - -",
        False,
    ),
    "gravity": (
        triangle,
        0.24,
        "d4 a4 e5 f5 - - e5 a4  a#3 f4 d5 e5 - - d5 f4  f4 c5 g5 a5 - - g5 c5  c4 g4 d5 e5 - - - . "
        "d4 a4 f5 a5 - - g5 f5  g4 d5 f5 e5 - - c#5 a4",
        "d2 - - - a2 - - - a#1 - - - f2 - - - f2 - - - c3 - - - c2 - - - g2 - - - "
        "d2 - - - a2 - - - g2 - - - a2 - - -",
        False,
    ),
    "invaders": (
        square,
        0.17,
        "a4 . c5 . e5 - d5 c5  . a4 . c5 b4 - - .  f4 . a4 . c5 - b4 a4  . g#4 . b4 e5 - - . "
        "a5 . e5 . c5 - d5 e5  f5 - e5 d5 c5 - b4 .  d5 . f5 . e5 - b4 g#4  a4 - - - . . . .",
        "a2 . a2 e2 " * 4 + "f2 . f2 c2 " * 2 + "e2 . e2 b1 " * 2
        + "a2 . a2 e2 " * 2 + "d2 . d2 a2 " * 2 + "d2 . d2 a2 e2 . e2 b1 " + "a2 . a2 e2 " * 2,
        True,
    ),
}  # fmt: skip


def effects() -> dict[str, Sound]:
    fanfare = tune(reed, "c5 e5 g5 c6 - g5 c6 - - - -", 0.11)
    return {
        "jump": sweep(square, 260, 620, 0.14),
        "land": sweep(noise, 1400, 400, 0.07, 2),
        "bounce": sweep(triangle, 300, 1100, 0.18),
        "hurt": mix((sweep(reed, 420, 70, 0.3), 1), (sweep(noise, 5000, 900, 0.2, 2), 0.5)),
        "pickup": tune(square, "e5 a5 e6 - -", 0.055),
        "win": mix((fanfare, 1), (tune(triangle, "c3 - - e3 - g3 c4 - - - -", 0.11), 0.8)),
        "lose": tune(reed, "g4 - e4 - d#4 - c4 - - - -", 0.11),
        "select": tune(square, "a5 d6", 0.045),
        "shoot": sweep(reed, 1500, 350, 0.11),
        "explode": sweep(noise, 3800, 250, 0.35, 2),
        "shift": one_after_another(
            [sweep(triangle, 700, 180, 0.14, 0), sweep(triangle, 180, 520, 0.2)]
        ),
    }


def theme(voice: Voice, beat: float, melody: str, bass: str, drums: bool) -> Sound:
    lead = tune(voice, melody, beat)
    bar = one_after_another(
        [sweep(triangle, 130, 40, 2 * beat, 6), sweep(noise, 7000, 5000, 2 * beat, 12)]
    )
    rhythm = bar * (len(lead) // len(bar)) if drums else []
    return mix((lead, 0.6), (tune(triangle, bass, beat, 0.4), 0.55), (rhythm, 0.3))[: len(lead)]


def write_sounds(resources: Path) -> None:
    folder = resources / "quests"
    for name, sound in effects().items():
        home = folder if name in ONLY_IN_QUESTS else resources / "toolkit"
        (home / f"{name}.wav").write_bytes(wav_file(sound, 0.35))
    for quest, parts in THEMES.items():
        (folder / quest).mkdir(exist_ok=True)
        (folder / quest / "theme.wav").write_bytes(wav_file(theme(*parts), 0.25))
