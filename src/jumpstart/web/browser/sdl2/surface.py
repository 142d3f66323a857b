"""Pictures that are not textures yet."""

import ctypes
from types import SimpleNamespace

from ._page import host
from ._page.display import Picture
from .pixels import SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGB888, SDL_PIXELFORMAT_RGBA32

_LAYOUTS = SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_RGB888


class SDL_Surface:
    """It is also its own pointer, so `contents` is itself."""

    __slots__ = ("_buffer", "_layout", "_picture")

    def __init__(self, picture: Picture, layout: int = SDL_PIXELFORMAT_ARGB8888) -> None:
        if layout not in _LAYOUTS:
            raise host.NotCarried(f"the pixel format {layout:#x}")
        self._picture = picture
        self._layout = layout
        self._buffer: ctypes.Array[ctypes.c_char] | None = None

    @property
    def contents(self) -> "SDL_Surface":
        return self

    @property
    def w(self) -> int:
        return self._picture.width

    @property
    def h(self) -> int:
        return self._picture.height

    @property
    def pitch(self) -> int:
        return 4 * self.w

    @property
    def format(self) -> SimpleNamespace:
        return SimpleNamespace(contents=SimpleNamespace(format=self._layout))

    @property
    def pixels(self) -> int:
        """The address of its bytes."""
        if self._buffer is None:
            rgba = host.page.pixelsOf(self._picture.number).to_bytes()
            self._buffer = ctypes.create_string_buffer(_reordered(rgba, self._layout), len(rgba))
        return ctypes.addressof(self._buffer)

    def _as_now(self) -> Picture:
        """Its picture, with whatever has been written to `pixels`."""
        if self._buffer is None:
            return self._picture
        return _picture_of(self._buffer.raw, self.w, self.h, self._layout)

    def _become(self, picture: Picture) -> None:
        self._picture, self._buffer = picture, None


def SDL_CreateRGBSurfaceWithFormat(
    flags: int, width: int, height: int, depth: int, format: int
) -> SDL_Surface:
    return SDL_Surface(Picture(host.page.plain(width, height, 0, 0, 0, 0)), format)


def SDL_CreateRGBSurfaceWithFormatFrom(
    pixels: bytes, width: int, height: int, depth: int, pitch: int, format: int
) -> SDL_Surface:
    rows = b"".join(pixels[y * pitch : y * pitch + 4 * width] for y in range(height))
    return SDL_Surface(_picture_of(rows, width, height, format), format)


def SDL_ConvertSurfaceFormat(src: SDL_Surface, pixel_format: int, flags: int) -> SDL_Surface:
    return SDL_Surface(src._as_now(), pixel_format)


def SDL_SoftStretchLinear(src: SDL_Surface, srcrect: None, dst: SDL_Surface, dstrect: None) -> int:
    if srcrect or dstrect:
        raise host.NotCarried("stretching a part of a surface")
    source = src._as_now()
    dst._become(Picture(host.page.stretched(source.number, dst.w, dst.h)))
    return 0


def SDL_FreeSurface(surface: SDL_Surface | None) -> None:
    """A picture goes when nothing uses it any more."""


def _picture_of(pixels: bytes, width: int, height: int, layout: int) -> Picture:
    rgba = bytearray(_reordered(pixels, layout))
    if layout == SDL_PIXELFORMAT_RGB888:
        rgba[3::4] = b"\xff" * (width * height)
    return Picture(host.page.fromPixels(rgba, width, height))


def _reordered(pixels: bytes, layout: int) -> bytes:
    """From RGBA to a layout, or back. The other two have blue first."""
    if layout == SDL_PIXELFORMAT_RGBA32:
        return pixels
    swapped = bytearray(pixels)
    swapped[0::4], swapped[2::4] = pixels[2::4], pixels[0::4]
    return bytes(swapped)
