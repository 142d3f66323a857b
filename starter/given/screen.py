"""Starting SDL, and keeping a window open before there is a game loop."""

import os

import sdl2
import sdl2.ext

from given.controller import Controller, Input
from given.messages import give_up

NO_DISPLAY = (
    "There is no display to open a window on.\n"
    "Run the game on a computer with a desktop. Over SSH, connect with: ssh -X\n"
    "On WSL, update it with: wsl --update\n"
    "Your code can still be checked here: python start.py check"
)


def start_sdl() -> None:
    """Get SDL ready to open a window."""
    # Left to itself, Windows at 150% stretches a window until it is blurred and fills the screen.
    sdl2.hints.SDL_SetHint(b"SDL_WINDOWS_DPI_AWARENESS", b"permonitorv2")
    # A Mac draws a window with all of its screen's pixels only if the window asks.
    sdl2.ext.Window.DEFAULTFLAGS = sdl2.SDL_WINDOW_HIDDEN | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
    try:
        sdl2.ext.init()
    except sdl2.ext.SDLError:
        give_up(NO_DISPLAY)
    # With no display SDL says nothing, and draws where nobody can see.
    invisible = sdl2.video.SDL_GetCurrentVideoDriver() in (b"offscreen", b"dummy")
    if invisible and "SDL_VIDEODRIVER" not in os.environ:
        give_up(NO_DISPLAY)
    # A Renderer asks for a graphics card, which old and virtual computers may not have.
    if "SDL_RENDER_DRIVER" not in os.environ and (invisible or not _has_graphics_card()):
        sdl2.hints.SDL_SetHint(sdl2.SDL_HINT_RENDER_DRIVER, b"software")


def _has_graphics_card() -> bool:
    hidden = sdl2.ext.Window("", (16, 16))
    try:
        sdl2.ext.Renderer(hidden).destroy()
    except sdl2.ext.SDLError:
        return False
    finally:
        hidden.close()
    return True


def wait_until_closed(window: sdl2.ext.Window) -> None:
    """Keep `window` on the screen until it is closed, or Q or Escape is pressed."""
    if not isinstance(window, sdl2.ext.Window):
        give_up("open_window() did not hand back a window. Does it end with a return line?")
    if not sdl2.video.SDL_GetWindowFlags(window.window) & sdl2.SDL_WINDOW_SHOWN:
        give_up("You made a window, but it is still hidden. See step 3 of objective 1.")
    controller = Controller(gamepad=None)
    while not controller.has_input(Input.QUIT):
        controller.handle_input()
        sdl2.ext.fill(window.get_surface(), (24, 26, 34))
        window.refresh()
        sdl2.timer.SDL_Delay(30)
