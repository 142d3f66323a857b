"""A very small synthesiser: waves, notes and WAV files."""

import io
import math
import operator
import random
import wave
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, zip_longest

RATE = 22_050

Sound = list[float]
Voice = Callable[[float], float]
"""From the number of cycles so far to a level between -1 and 1."""

_HISS = random.Random(1).choices([-1.0, -0.4, 0.4, 1.0], k=4096)
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def square(cycles: float) -> float:
    return 0.5 if cycles % 1 < 0.5 else -0.5


def reed(cycles: float) -> float:
    return 0.75 if cycles % 1 < 0.25 else -0.25


def triangle(cycles: float) -> float:
    return 4 * abs((cycles + 0.75) % 1 - 0.5) - 1


def noise(cycles: float) -> float:
    return _HISS[int(cycles) % len(_HISS)]


def sweep(voice: Voice, start: float, end: float, seconds: float, fade: float = 1) -> Sound:
    """A tone that slides from one pitch to another, and dies away faster for a larger `fade`."""
    count, cycles, sound = round(seconds * RATE), 0.0, []
    for n in range(count):
        cycles += (start + (end - start) * n / count) / RATE
        edges = min(1, n / 60, (count - n) / 120)  # no click at either end
        sound.append(voice(cycles) * edges * (1 - n / count) ** fade)
    return sound


def tune(voice: Voice, score: str, beat: float, fade: float = 0.7) -> Sound:
    """Notes such as c4 or f#5, a beat each. A dash makes a note a beat longer; a dot is a rest."""
    sound: Sound = []
    for word in score.replace(" -", "-").split():
        name, seconds = word.rstrip("-"), beat * (1 + word.count("-"))
        hertz = 0 if name == "." else _pitch(name)
        note = sweep(voice, hertz, hertz, seconds, fade)
        sound += note if hertz else [0.0] * len(note)
    return sound


def mix(*parts: tuple[Sound, float]) -> Sound:
    """Sounds played together, each at its own volume."""
    scaled = ([level * volume for level in sound] for sound, volume in parts)
    return [sum(levels) for levels in zip_longest(*scaled, fillvalue=0.0)]


def one_after_another(sounds: Iterable[Sound]) -> Sound:
    return list(chain.from_iterable(sounds))


def wav_file(sound: Sound, volume: float, rate: int = RATE) -> bytes:
    """Eight bits and one channel, with the loudest moment at `volume`."""
    sound = sound if rate == RATE else _thinned(sound, rate)
    scale = 127 * volume / max(map(abs, sound))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 1, rate, 0, "NONE", ""))
        writer.writeframes(bytes(128 + round(level * scale) for level in sound))
    return file.getvalue()


def _thinned(sound: Sound, rate: int) -> Sound:
    """At a lower rate, less the overtones that are too high for it and would sound out of tune."""
    reach = 12

    @cache
    def weights(remainder: int) -> list[float]:
        distances = (n - reach - remainder / rate + 1e-9 for n in range(2 * reach + 1))
        cutoff = 0.85 * math.pi * rate / RATE
        return [
            math.sin(cutoff * x) / x * math.cos(math.pi * x / (2 * reach + 2)) ** 2
            for x in distances
        ]

    padded = [0.0] * reach + sound + [0.0] * reach
    places = (divmod(n * RATE, rate) for n in range(len(sound) * rate // RATE))
    return [
        sum(map(operator.mul, weights(remainder), padded[start : start + 2 * reach + 1]))
        for start, remainder in places
    ]


def _pitch(name: str) -> float:
    semitone = _SEMITONES[name[0]] + name.count("#") + 12 * int(name[-1])
    return float(440 * 2 ** ((semitone - 57) / 12))
