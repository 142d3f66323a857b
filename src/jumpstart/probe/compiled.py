"""The learner's modules as bytecode, which one worker hands on to the next."""

import marshal
import mmap
import struct
import zlib
from collections.abc import Callable
from types import CodeType

_ROOM = 2 * 1024**2
_HEAD = struct.Struct("II")

Entries = dict[tuple[str, bool], tuple[bytes, bytes]]


class Compiled:
    """Make it before forking: its memory is shared. Only the latest of each file is kept."""

    def __init__(self, compile: Callable[[bytes, str, bool], CodeType]) -> None:
        self._compile = compile
        self._shared = mmap.mmap(-1, _HEAD.size + _ROOM)
        self._ours: dict[tuple[bytes, str, bool], CodeType] = {}

    def __call__(self, source: bytes, filename: str, pinned: bool) -> CodeType:
        key = source, filename, pinned
        if key not in self._ours:
            self._ours[key] = self._handed_on(*key)
        return self._ours[key]

    def _handed_on(self, source: bytes, filename: str, pinned: bool) -> CodeType:
        entries = self._read()
        known, dumped = entries.get((filename, pinned), (None, b""))
        code: CodeType = (
            marshal.loads(dumped) if known == source else self._compile(source, filename, pinned)
        )
        if known != source:
            self._write(entries | {(filename, pinned): (source, marshal.dumps(code))})
        return code

    def _read(self) -> Entries:
        """Nothing, if a worker was ended as it wrote."""
        size, checksum = _HEAD.unpack_from(self._shared)
        data = self._shared[_HEAD.size : _HEAD.size + size]
        return dict(marshal.loads(data)) if data and zlib.crc32(data) == checksum else {}

    def _write(self, entries: Entries) -> None:
        if len(data := marshal.dumps(entries)) <= _ROOM:
            self._shared[: _HEAD.size + len(data)] = _HEAD.pack(len(data), zlib.crc32(data)) + data
