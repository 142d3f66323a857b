"""Rectangles of whole pixels."""

import ctypes


class SDL_Rect(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in "xywh"]
    x: int
    y: int
    w: int
    h: int

    def __init__(self, x: int = 0, y: int = 0, w: int = 0, h: int = 0) -> None:
        super().__init__(x, y, w, h)

    def __repr__(self) -> str:
        return f"SDL_Rect(x={self.x}, y={self.y}, w={self.w}, h={self.h})"

    def __getitem__(self, i: int) -> int:
        return (self.x, self.y, self.w, self.h)[i]

    def __eq__(self, rt: object) -> bool:
        return isinstance(rt, SDL_Rect) and bytes(self) == bytes(rt)
