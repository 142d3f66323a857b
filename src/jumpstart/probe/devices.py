"""The keyboard and the screen that a game has in a check, behind its own calls into SDL."""

import contextlib
import ctypes
import os
import struct
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import sdl2
import sdl2.rwops

from jumpstart.probe.clock import Clock

_LIBRARIES = {"IMG": "sdl2.sdlimage", "TTF": "sdl2.sdlttf", "Mix": "sdl2.sdlmixer"}

_POLL_SECONDS = 0.0005
_DEVICES = sdl2.SDL_INIT_JOYSTICK | sdl2.SDL_INIT_GAMECONTROLLER | sdl2.SDL_INIT_HAPTIC

Real = Callable[..., Any]

_LARGEST = (2560, 1600)
_NEEDS_A_SCREEN = sdl2.SDL_WINDOW_OPENGL | sdl2.SDL_WINDOW_VULKAN | sdl2.SDL_WINDOW_METAL
_MOST_CALLS = 50_000
_LARGE_PICTURE = 250_000


def hook(name: str, handler: Callable[..., Any]) -> None:
    """Send every call of an SDL function to `handler(real_function, *args)`.

    PySDL2's modules each hold their own reference to a ctypes function, so replacing a name
    would miss most callers. Changing the class of the function object catches them all.
    """
    function = _find(name)
    base = type(function)
    real = base.__call__.__get__(function)

    def call(self: object, *args: Any) -> Any:
        return handler(real, *args)

    layout = {"_flags_": base._flags_, "_restype_": base._restype_}
    function.__class__ = type(name, (base,), {"__call__": call, **layout})


def _find(name: str) -> Any:
    wrapper = getattr(sys.modules[_LIBRARIES.get(name[:3], "sdl2")], name)
    # Some are Python functions around the ctypes one.
    return wrapper.__globals__["_ctypes"][name] if hasattr(wrapper, "__globals__") else wrapper


def pointee(argument: Any) -> Any:
    """The structure behind an argument, whether passed plainly, by pointer or by byref()."""
    if hasattr(argument, "_obj"):
        return argument._obj
    if hasattr(type(argument), "contents"):
        return argument.contents if argument else None
    return argument


def number(argument: Any) -> Any:
    return getattr(argument, "value", argument)


class Keyboard:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._state = (ctypes.c_uint8 * sdl2.SDL_NUM_SCANCODES)()
        self.reset()

    def reset(self) -> None:
        self.script: list[tuple[float, str]] = []
        """(seconds, action) in order of time. See `send` for the actions."""
        self.polls = 0
        self.on_poll: Callable[[], object] = lambda: None
        """Called as the game looks for events, before it gets any."""
        self._mouse = 0, 0, False
        ctypes.memset(self._state, 0, len(self._state))

    def send(self, action: str) -> None:
        """`close` closes the window. `+Space` presses a key, by SDL's name; `-Space` lifts it."""
        event = sdl2.SDL_Event()
        if action == "close":
            event.type = sdl2.SDL_QUIT
        else:
            down, name = action[0] == "+", action[1:].encode("ascii")
            event.type = sdl2.SDL_KEYDOWN if down else sdl2.SDL_KEYUP
            event.key.state = down
            event.key.keysym.sym = sdl2.keyboard.SDL_GetKeyFromName(name)
            event.key.keysym.scancode = sdl2.keyboard.SDL_GetScancodeFromName(name)
            self._state[event.key.keysym.scancode] = down
        sdl2.events.SDL_PushEvent(event)

    def type(self, letter: str) -> None:
        """What a key also sends, for a game that asks for a name."""
        event = sdl2.SDL_Event(sdl2.SDL_TEXTINPUT)
        event.text.text = letter.encode("utf-8")
        sdl2.events.SDL_PushEvent(event)

    def click(self, x: int, y: int, down: bool) -> None:
        """Press or lift the mouse's left button at a place in the window."""
        self._mouse = x, y, down
        motion = sdl2.SDL_Event(sdl2.SDL_MOUSEMOTION)
        motion.motion.x, motion.motion.y = x, y
        event = sdl2.SDL_Event(sdl2.SDL_MOUSEBUTTONDOWN if down else sdl2.SDL_MOUSEBUTTONUP)
        button = event.button
        button.x, button.y, button.state = x, y, down
        button.button, button.clicks = sdl2.SDL_BUTTON_LEFT, 1
        for each in motion, event:
            sdl2.events.SDL_PushEvent(each)

    def install(self) -> None:
        clock = self.clock
        hook("SDL_GetMouseState", self._mouse_state)
        for name in "SDL_PumpEvents", "SDL_PollEvent":
            hook(name, self._poll)
        hook("SDL_WaitEvent", lambda real, event: self._wait(event, float("inf")))
        hook("SDL_WaitEventTimeout", lambda real, event, ms: self._wait(event, number(ms) / 1000))
        hook("SDL_GetKeyboardState", self._keyboard_state)
        hook("SDL_Delay", lambda real, ms: self._delay(ms))
        for name in "SDL_GetTicks", "SDL_GetTicks64":
            hook(name, lambda real: int(clock.read(0) * 1000))
        hook("SDL_GetPerformanceCounter", lambda real: int(clock.read() * 1e9))
        hook("SDL_GetPerformanceFrequency", lambda real: 10**9)
        # A gamepad on the learner's desk must not take part in a check.
        for name in "SDL_Init", "SDL_InitSubSystem":
            hook(name, lambda real, flags: real(number(flags) & ~_DEVICES))

    def _poll(self, real: Callable[..., Any], *args: Any) -> Any:
        self.polls += 1
        self.on_poll()
        self.clock.sleep(_POLL_SECONDS)
        while self.script and self.script[0][0] <= self.clock.now:
            self.send(self.script.pop(0)[1])
        return real(*args)

    def _wait(self, event: Any, seconds: float) -> int:
        end = self.clock.now + seconds
        while not sdl2.events.SDL_PollEvent(event):
            if self.clock.now >= end:
                return 0
        return 1

    def _delay(self, milliseconds: Any) -> None:
        self.clock.pause(ctypes.c_uint32(number(milliseconds)).value / 1000)

    def _mouse_state(self, real: Callable[..., Any], *wanted: Any) -> int:
        real(*wanted)
        for argument, value in zip(wanted, self._mouse, strict=False):
            if (target := pointee(argument)) is not None:
                target.value = value
        return int(sdl2.SDL_BUTTON_LMASK * self._mouse[2])

    def _keyboard_state(self, real: Callable[..., Any], count: Any) -> Any:
        real(count)
        return ctypes.cast(self._state, ctypes.POINTER(ctypes.c_uint8))


class Observer:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.reset()

    def reset(self) -> None:
        self.windows: list[dict[str, Any]] = []
        self.on_window: Callable[[], object] = lambda: None
        """Called as each window is made."""
        self.renderers = 0
        self.colour = [0, 0, 0, 0]
        """The drawing colour that was set last."""
        self.calls: list[list[Any]] = []
        """["clear", colour], ["copy", picture, source, place, flip, angle], ["present", time]."""
        self.rasterise = False
        """Pixels cost more than all the rest, so they are made only for a frame that is read."""
        self.each_copy = True
        """When false, a run of copies is recorded as one ["copy", picture], and nobody will
        look at the pixels, so small blanks stand in for large pictures."""
        self.unseen: set[str] = set()
        """Large pictures, by their paths, for which a blank of the same size will do."""
        self.frame_seconds = 0.001
        self._windows: dict[int, dict[str, Any]] = {}
        self._pictures: dict[int, str] = {}
        self._loading = ""

    def note(self, *call: Any) -> None:
        if len(self.calls) < _MOST_CALLS:
            self.calls.append(list(call))

    def install(self) -> None:
        hook("SDL_CreateWindow", self._create_window)
        hook("SDL_ShowWindow", lambda real, window: self._change(real, window, shown=True))
        hook("SDL_HideWindow", lambda real, window: self._change(real, window, shown=False))
        hook("SDL_SetWindowTitle", self._set_title)
        hook("SDL_SetWindowSize", self._set_size)
        hook("SDL_CreateRenderer", self._create_renderer)
        hook("SDL_RenderSetLogicalSize", lambda real, to, w, h: real(to, *_fit(w, h)))
        hook("SDL_SetRenderDrawColor", self._set_colour)
        hook("SDL_RenderClear", self._clear)
        hook("SDL_RenderPresent", self._present)
        for name in "", "F", "Ex", "ExF":
            hook(f"SDL_RenderCopy{name}", self._copy)
        for name in "Rect", "Rects", "RectF", "RectsF":
            hook(f"SDL_RenderFill{name}", self._paint)
        hook("IMG_Load", self._load)
        hook("IMG_LoadTexture", self._load_texture)
        for name in "Blended", "Solid", "Shaded", "Blended_Wrapped":
            hook(f"TTF_RenderUTF8_{name}", self._render_text)
        vars(sdl2.rwops)["rw_from_object"] = partial(_in_memory, sdl2.rwops.rw_from_object)
        hook("SDL_CreateTextureFromSurface", lambda real, *args: self._name(real(*args)))

    def _create_window(self, real: Real, title: Any, x: Any, y: Any, *rest: Any) -> Any:
        width, height, flags = map(number, rest)
        made = real(title, x, y, *_fit(width, height), flags & ~_NEEDS_A_SCREEN)
        if made:
            shown = not flags & sdl2.SDL_WINDOW_HIDDEN
            self.windows.append({"title": text_of(title), "size": [width, height], "shown": shown})
            self._windows[_address(made)] = self.windows[-1]
            self.on_window()
        return made

    def _change(self, real: Real, window: Any, *args: Any, **changes: Any) -> None:
        real(window, *args)
        self._windows.get(_address(window), {}).update(changes)

    def _set_title(self, real: Real, window: Any, title: Any) -> None:
        self._change(real, window, title, title=text_of(title))

    def _set_size(self, real: Real, window: Any, width: Any, height: Any) -> None:
        self._change(real, window, *_fit(width, height), size=[number(width), number(height)])

    def _create_renderer(self, real: Real, window: Any, index: Any, flags: Any) -> Any:
        renderer = real(window, -1, 0)
        self.renderers += bool(renderer)
        return renderer

    def _set_colour(self, real: Real, renderer: Any, *colour: Any) -> Any:
        self.colour = [number(part) for part in colour]
        return real(renderer, *colour)

    def _clear(self, real: Real, renderer: Any) -> Any:
        outcome = self._paint(real, renderer)
        self.note("clear", self.colour)
        return outcome

    def _present(self, real: Real, renderer: Any) -> None:
        self._paint(real, renderer)
        self.note("present", self.clock.now)
        self.clock.sleep(self.frame_seconds)

    def _copy(self, real: Real, renderer: Any, texture: Any, *args: Any) -> Any:
        outcome = self._paint(real, renderer, texture, *args)
        picture = self._pictures.get(_address(texture), "")
        if self.each_copy:
            angle, _, flip = args[2:] or (0, None, 0)
            self.note("copy", picture, _rect(args[0]), _rect(args[1]), number(flip), number(angle))
        elif self.calls[-1:] != [["copy", picture]]:
            self.note("copy", picture)
        return outcome

    def _paint(self, real: Real, renderer: Any, *args: Any) -> Any:
        """Without a renderer SDL draws nothing, but ctypes still refuses bad arguments."""
        outcome = real(renderer if self.rasterise else None, *args)
        return outcome if self.rasterise else 0

    def _load(self, real: Real, path: Any) -> Any:
        self._loading = os.path.basename(name := text_of(path))
        width, height = _png_size(name) if name in self.unseen or not self.each_copy else (0, 0)
        if width * height < _LARGE_PICTURE:
            return real(path)
        size = (width, height) if self.each_copy else (width // 4, height // 4)
        argb = sdl2.SDL_PIXELFORMAT_ARGB8888
        return sdl2.surface.SDL_CreateRGBSurfaceWithFormat(0, *size, 32, argb)

    def _load_texture(self, real: Real, renderer: Any, path: Any) -> Any:
        self._loading = os.path.basename(text_of(path))
        return self._name(real(renderer, path))

    def _render_text(self, real: Real, font: Any, text: Any, *args: Any) -> Any:
        self._loading = f"text:{text_of(text)}"
        return real(font, text, *args)

    def _name(self, texture: Any) -> Any:
        """A texture is known by the file or the text that was loaded just before it was made."""
        self._pictures[_address(texture)] = self._loading
        return texture


def _in_memory(real: Real, file: Any) -> Any:
    """PySDL2 has SDL read a font through Python, in thousands of little calls."""
    name = getattr(file, "name", None)
    is_font = isinstance(name, str | bytes) and os.fsdecode(name).endswith(".ttf")
    if not is_font or not (data := file.read()):
        return real(file)
    stream = sdl2.rwops.SDL_RWFromConstMem(data, len(data)).contents
    stream.data = data  # which SDL only borrows
    return stream


def _fit(width: Any, height: Any) -> tuple[int, int]:
    """A size far beyond any screen is noted, but not paid for."""
    return min(number(width), _LARGEST[0]), min(number(height), _LARGEST[1])


def _png_size(path: str) -> tuple[int, ...]:
    with contextlib.suppress(OSError, struct.error), open(path, "rb") as file:
        if file.read(16).endswith(b"IHDR"):
            return struct.unpack(">II", file.read(8))
    return 0, 0


def _address(argument: Any) -> int:
    """PySDL2 declares SDL's opaque structures, such as a texture, as kinds of c_void_p."""
    target = pointee(argument)
    return ctypes.addressof(target) if isinstance(target, ctypes.Structure | ctypes.c_void_p) else 0


def _rect(argument: Any) -> list[float] | None:
    rect = pointee(argument)
    return None if rect is None else [rect.x, rect.y, rect.w, rect.h]


def text_of(argument: Any) -> str:
    text = number(argument)
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else ""
