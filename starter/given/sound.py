"""Sound effects and music, through SDL2_mixer. With no audio device, the game is just silent."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import sdl2.ext

from given.basic2d import clamp
from given.messages import warn

ENDINGS = (".ogg", ".mp3", ".wav")
_ANY_CHANNEL, _MUSIC_CHANNEL = -1, 0
_ONCE, _FOR_EVER = 0, -1


class Sounds:
    """Plays the sound files in the resources folder. "jump" means jump.ogg, .mp3 or .wav."""

    def __init__(self, resources: sdl2.ext.Resources) -> None:
        self.resources = resources

    def play(self, name: str, volume: float = 1) -> None:
        """Play a sound once, while the game carries on. `volume` goes from 0 to 1."""
        self._start(name, volume, _ANY_CHANNEL, _ONCE)

    def music(self, name: str | None = "theme", volume: float = 1) -> None:
        """Play a tune over and over, in place of the one before. None stops it."""
        if mixer := _mixer():
            mixer.Mix_HaltChannel(_MUSIC_CHANNEL)
        if name:
            self._start(name, volume, _MUSIC_CHANNEL, _FOR_EVER)

    def names(self) -> list[str]:
        """The sounds that there are."""
        files = [Path(file) for file in self.resources.files]
        return sorted({file.stem for file in files if file.suffix.lower() in ENDINGS})

    def _start(self, name: str, volume: float, channel: int, repeats: int) -> None:
        path = self._find(name)
        if path is None:
            self._complain(f'There is no sound called "{name}" in the resources folder.')
        elif not (sound := _load(path)):
            self._complain(f"{path} is damaged, or is not a sound. Save it again, or delete it.")
        elif mixer := _mixer():
            channel = mixer.Mix_PlayChannel(channel, sound, repeats)
            if channel >= 0:  # it is -1 when too many sounds are playing already
                mixer.Mix_Volume(channel, round(clamp(volume, 0, 1) * mixer.MIX_MAX_VOLUME))

    def _find(self, name: str) -> str | None:
        for ending in *ENDINGS, *map(str.upper, ENDINGS), "":
            if f"{name}{ending}" in self.resources.files:
                return str(self.resources.get_path(f"{name}{ending}"))
        return None

    def _complain(self, problem: str) -> None:
        warn(f"{problem}\nThe sounds are: {', '.join(self.names()) or 'none yet'}")


@cache
def _load(path: str) -> Any:
    """The sound, or something false if it is damaged. A silent game only takes a look at it."""
    if mixer := _mixer():
        return mixer.Mix_LoadWAV(path.encode("utf-8"))
    try:
        data = Path(path).read_bytes()
    except OSError:
        return False
    if data.startswith(b"RIFF"):
        return b"fmt " in data and b"data" in data
    return data.startswith((b"OggS", b"ID3", b"\xff", b"fLaC"))


def _mixer() -> Any:
    """SDL2_mixer, or None in a silent game. The device is opened when it is first needed."""
    mixer = _open_mixer()
    if mixer and not mixer.Mix_QuerySpec(None, None, None):  # the game has closed it since
        _open_mixer.cache_clear()
        _load.cache_clear()
        return _open_mixer()
    return mixer


@cache
def _open_mixer() -> Any:
    if os.environ.get("JUMPSTART_SILENT"):
        return None
    with _hushed():
        try:
            from sdl2 import sdlmixer

            sdl2.ext.init(video=False, audio=True)
        except (ImportError, RuntimeError, sdl2.ext.SDLError):
            return None
        if sdlmixer.Mix_OpenAudio(44100, sdlmixer.MIX_DEFAULT_FORMAT, 2, 1024) != 0:
            return None
    sdlmixer.Mix_ReserveChannels(1)  # for the music
    return sdlmixer


@contextmanager
def _hushed() -> Iterator[None]:
    """Linux's sound library fills the terminal with complaints when there is no device."""
    if sys.platform != "linux":
        yield
        return
    terminal = os.dup(2)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
