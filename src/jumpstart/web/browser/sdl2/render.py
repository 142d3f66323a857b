"""Drawing. Each call adds a command to the frame, and the page draws them all at `present`."""

import ctypes
from array import array
from typing import Any

from ._page import display
from ._page.host import NotCarried, pointee
from .blendmode import SDL_BLENDMODE_BLEND, SDL_BLENDMODE_NONE
from .rect import SDL_Rect
from .video import SDL_Window

SDL_FLIP_NONE = 0
SDL_FLIP_HORIZONTAL = 1
SDL_FLIP_VERTICAL = 2

SDL_RENDERER_SOFTWARE = 1
SDL_RENDERER_ACCELERATED = 2
SDL_RENDERER_PRESENTVSYNC = 4

_UPRIGHT = (0, *display.MIDDLE, SDL_FLIP_NONE)


class SDL_Texture:
    __slots__ = ("_alpha", "_blend", "_picture", "_tint")

    def __init__(self, picture: display.Picture, blend: int) -> None:
        self._picture = picture
        self._blend = blend
        self._tint = 0xFFFFFF
        self._alpha = 255


class SDL_Renderer:
    __slots__ = ("_blend", "_cleared_to", "_color", "_frame", "_logical_size", "_view", "_window")

    def __init__(self, window: SDL_Window) -> None:
        self._window = window
        self._frame = array("d")
        self._color = self._cleared_to = (0, 0, 0, 0)
        self._blend = SDL_BLENDMODE_NONE
        self._set_logical_size(*window._size)

    def _set_logical_size(self, width: int, height: int) -> None:
        """Draw as if on this many pixels, as large as fits in the middle of the window."""
        self._logical_size = width, height
        across, down = self._window._size
        scale = min(across / width, down / height)
        width, height = int(width * scale + 1e-6), int(height * scale + 1e-6)
        self._set_view((across - width) // 2, (down - height) // 2, width, height, scale)

    def _set_view(self, x: float, y: float, width: float, height: float, scale: float) -> None:
        self._view = display.View(x, y, width, height, scale)
        self._frame.fromlist([display.VIEW, *self._view])

    def _whole(self) -> tuple[int, int, int, int]:
        view = self._view
        return 0, 0, int(view.width / view.scale + 1e-6), int(view.height / view.scale + 1e-6)

    def _clear(self, color: tuple[int, int, int, int]) -> None:
        """What was drawn before this will never be seen, so the frame begins again."""
        self._cleared_to = color
        self._frame = array("d", [display.CLEAR, *color, display.VIEW, *self._view])

    def _copy(self, texture: SDL_Texture, source: Any, place: Any, turn: Any = _UPRIGHT) -> None:
        """Two rectangles or None, and the angle, the x and y to turn about, and the flip."""
        picture = texture._picture
        self._frame.fromlist(
            [
                display.COPY,
                picture.number,
                *(source or (0, 0, picture.width, picture.height)),
                *(place or self._whole()),
                *turn,
                texture._tint,
                texture._alpha,
                texture._blend,
            ]
        )

    def _present(self) -> None:
        frame, self._frame = self._frame, array("d", [display.VIEW, *self._view])
        display.present(frame, self._window._size, self._view)


def SDL_GetRenderer(window: SDL_Window | None) -> SDL_Renderer | None:
    return window._renderer if window else None


def SDL_RenderClear(renderer: SDL_Renderer) -> int:
    renderer._clear(renderer._color)
    return 0


def SDL_RenderPresent(renderer: SDL_Renderer) -> None:
    renderer._present()


def SDL_RenderCopy(
    renderer: SDL_Renderer, texture: SDL_Texture, srcrect: SDL_Rect | None, dstrect: SDL_Rect | None
) -> int:
    renderer._copy(texture, _sides(srcrect), _sides(dstrect))
    return 0


def SDL_RenderCopyEx(
    renderer: SDL_Renderer,
    texture: SDL_Texture,
    srcrect: SDL_Rect | None,
    dstrect: SDL_Rect | None,
    angle: float,
    center: None,
    flip: int,
) -> int:
    if center is not None:
        raise NotCarried("an SDL_Point")
    renderer._copy(texture, _sides(srcrect), _sides(dstrect), (angle, *display.MIDDLE, flip))
    return 0


def SDL_RenderGetViewport(renderer: SDL_Renderer, rect: SDL_Rect) -> None:
    area, view = pointee(rect), renderer._view
    area.x, area.y = int(view.x / view.scale), int(view.y / view.scale)
    area.w, area.h = renderer._whole()[2:]


def SDL_RenderSetViewport(renderer: SDL_Renderer, rect: SDL_Rect | None) -> int:
    scale = renderer._view.scale
    if sides := _sides(rect):
        x, y, width, height = (side * scale for side in sides)
        renderer._set_view(x, y, width, height, scale)
    else:
        renderer._set_view(0, 0, *renderer._window._size, scale)
    return 0


def SDL_GetRenderDrawColor(
    renderer: SDL_Renderer,
    r: ctypes.c_uint8,
    g: ctypes.c_uint8,
    b: ctypes.c_uint8,
    a: ctypes.c_uint8,
) -> int:
    for number, amount in zip((r, g, b, a), renderer._color, strict=True):
        pointee(number).value = amount
    return 0


def SDL_SetRenderDrawColor(renderer: SDL_Renderer, r: int, g: int, b: int, a: int) -> int:
    renderer._color = _byte(r), _byte(g), _byte(b), _byte(a)
    return 0


def SDL_SetTextureColorMod(texture: SDL_Texture, r: int, g: int, b: int) -> int:
    texture._tint = _byte(r) << 16 | _byte(g) << 8 | _byte(b)
    return 0


def SDL_SetTextureAlphaMod(texture: SDL_Texture, alpha: int) -> int:
    texture._alpha = _byte(alpha)
    return 0


def SDL_SetTextureBlendMode(texture: SDL_Texture, blendMode: int) -> int:
    texture._blend = _blend_mode(blendMode)
    return 0


def _sides(rect: SDL_Rect | None) -> tuple[int, int, int, int] | None:
    if rect is None:
        return None
    area = rect if type(rect) is SDL_Rect else pointee(rect)
    return area.x, area.y, area.w, area.h


def _byte(number: int | ctypes.c_uint8) -> int:
    return number.value if isinstance(number, ctypes.c_uint8) else number & 255


def _blend_mode(mode: int | ctypes.c_int) -> int:
    number = mode.value if isinstance(mode, ctypes.c_int) else mode
    if number not in (SDL_BLENDMODE_NONE, SDL_BLENDMODE_BLEND):
        raise NotCarried(f"the blend mode {number}")
    return number
