"""The sound effects, and the side quests' themes."""

from pathlib import Path

from sounds.synth import (
    Sound,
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
from sounds.themes import THEMES

# Every game gets the other effects.
ONLY_IN_QUESTS = {"shoot", "explode", "shift", "pause"}

THEME_RATE = 8000  # a theme is long, and this keeps its file small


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
        "pause": tune(triangle, "e6 c6 e6 c6 - -", 0.06),
        "shoot": sweep(reed, 1500, 350, 0.11),
        "explode": sweep(noise, 3800, 250, 0.35, 2),
        "shift": one_after_another(
            [sweep(triangle, 700, 180, 0.14, 0), sweep(triangle, 180, 520, 0.2)]
        ),
    }


def write_sounds(resources: Path) -> None:
    folder = resources / "quests"
    for name, sound in effects().items():
        home = folder if name in ONLY_IN_QUESTS else resources / "toolkit"
        (home / f"{name}.wav").write_bytes(wav_file(sound, 0.35))
    for quest, theme in THEMES.items():
        (folder / quest).mkdir(exist_ok=True)
        (folder / quest / "theme.wav").write_bytes(wav_file(theme.sound(), 0.25, THEME_RATE))
