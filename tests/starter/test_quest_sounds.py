import os
import re
import subprocess
import sys
import wave

import pytest

from jumpstart.course import paths

PLAY = """
import time
from given.quests.sound import Sounds
from given.resources import load_resources
sounds = Sounds(load_resources("saws"))
sounds.music()
sounds.play("win")
while {waiting}:
    time.sleep(0.02)
sounds.music(None)
"""


def play(solved, waiting="False", **env):
    command = [sys.executable, "-c", PLAY.format(waiting=waiting)]
    return subprocess.run(
        command, cwd=solved.folder, env=os.environ | env, capture_output=True, timeout=60
    )


def test_sound_reaches_the_audio_device(solved, tmp_path):
    heard = tmp_path / "heard.raw"
    waiting = f"__import__('os').path.getsize({str(heard)!r}) < 100_000"  # Windows locks it
    assert (
        play(solved, waiting, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard)).returncode == 0
    )
    assert len(set(heard.read_bytes())) >= 50


@pytest.mark.parametrize("driver", ["no-such-driver", "alsa"])
def test_with_no_audio_device_the_game_is_silent(solved, driver):
    run = play(solved, SDL_AUDIODRIVER=driver, AUDIODEV="no-such-device")
    assert (run.returncode, run.stderr) == (0, b"")


def test_every_sound_that_a_quest_names_is_there():
    code = "".join(path.read_text(encoding="utf-8") for path in paths.STARTER.rglob("*.py"))
    named = set(re.findall(r'sounds\.play\("(\w+)"', code))
    assert named
    assert named <= {path.stem for path in paths.RESOURCES.glob("*/*.wav")}


@pytest.mark.parametrize("name", ["saws", "snow", "gravity", "invaders"])
def test_a_theme_is_long_and_small_and_does_not_begin_again(name):
    path = paths.RESOURCES / "quests" / name / "theme.wav"
    with wave.open(str(path)) as theme:
        rate, samples = theme.getframerate(), theme.readframes(theme.getnframes())
    assert len(samples) / rate >= 40
    assert path.stat().st_size < 400_000
    assert samples.count(samples[: 3 * rate]) == 1
