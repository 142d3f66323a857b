"""Sounds, on numbered channels."""

import ctypes
import os

from ._page import host

MIX_DEFAULT_FORMAT = 0x8010
MIX_MAX_VOLUME = 128

_SOUND_FILES = (b"RIFF", b"OggS", b"ID3", b"\xff", b"fLaC")
_is_open = False


class Mix_Chunk:
    __slots__ = ("_number",)

    def __init__(self, number: int) -> None:
        self._number = number


def Mix_OpenAudio(frequency: int, format: int, channels: int, chunksize: int) -> int:
    global _is_open
    _is_open = host.page.openAudio()
    return 0 if _is_open else -1


def Mix_CloseAudio() -> None:
    global _is_open
    Mix_HaltChannel(-1)
    _is_open = False


def Mix_QuerySpec(
    frequency: ctypes.c_int | None, format: ctypes.c_uint16 | None, channels: ctypes.c_int | None
) -> int:
    for number, value in (frequency, 44100), (format, MIX_DEFAULT_FORMAT), (channels, 2):
        if number is not None:
            host.pointee(number).value = value
    return int(_is_open)


def Mix_ReserveChannels(num: int) -> int:
    return host.page.reserveChannels(num)


def Mix_LoadWAV(file: bytes) -> Mix_Chunk | None:
    if not _is_open or not os.path.isfile(file):
        return None
    with open(file, "rb") as sound:
        content = sound.read()
    return Mix_Chunk(host.page.loadSound(content)) if content.startswith(_SOUND_FILES) else None


def Mix_PlayChannel(channel: int, chunk: Mix_Chunk | None, loops: int) -> int:
    return host.page.playSound(channel, chunk._number, loops) if chunk and _is_open else -1


def Mix_HaltChannel(channel: int) -> int:
    host.page.haltChannel(channel)
    return 0


def Mix_Volume(channel: int, volume: int) -> int:
    return host.page.setVolume(channel, volume)
