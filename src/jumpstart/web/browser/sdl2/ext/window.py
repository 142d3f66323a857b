"""The game's window, which the page scales to fit the screen."""

from .._page import host
from .._page.display import Picture
from ..blendmode import SDL_BLENDMODE_NONE
from ..render import SDL_Renderer, SDL_Texture
from ..surface import SDL_Surface
from ..video import (
    SDL_WINDOW_HIDDEN,
    SDL_SetWindowSize,
    SDL_SetWindowTitle,
    SDL_ShowWindow,
    SDL_Window,
)


class Window:
    __slots__ = ("_surface", "window")
    DEFAULTFLAGS = SDL_WINDOW_HIDDEN

    def __init__(
        self,
        title: str,
        size: tuple[int, int],
        position: tuple[int, int] | None = None,
        flags: int | None = None,
    ) -> None:
        self.window = SDL_Window(title, size[0], size[1])
        self._surface: SDL_Surface | None = None
        if flags is not None and not flags & SDL_WINDOW_HIDDEN:
            self.show()

    @property
    def title(self) -> str:
        return self.window._title

    @title.setter
    def title(self, value: str) -> None:
        SDL_SetWindowTitle(self.window, str(value).encode("utf-8"))

    @property
    def size(self) -> tuple[int, int]:
        return self.window._size

    @size.setter
    def size(self, value: tuple[int, int]) -> None:
        SDL_SetWindowSize(self.window, *value)

    def show(self) -> None:
        SDL_ShowWindow(self.window)

    def close(self) -> None:
        """Its last frame stays on the page."""
        self.window._flags = SDL_WINDOW_HIDDEN

    def get_surface(self) -> SDL_Surface:
        if self._surface is None:
            self._surface = SDL_Surface(Picture(host.page.plain(*self.size, 0, 0, 0, 255)))
        return self._surface

    def refresh(self) -> None:
        renderer = SDL_Renderer(self.window)
        renderer._copy(SDL_Texture(self.get_surface()._as_now(), SDL_BLENDMODE_NONE), None, None)
        renderer._present()
