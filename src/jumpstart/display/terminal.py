"""The terminal. Everything reaches it as Text, so nothing is ever read as markup."""

import errno
import io
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from rich.console import Console
from rich.control import Control
from rich.text import Text

from jumpstart.display import keys
from jumpstart.display.text import plain_symbols, printable, shows_symbols

_WIDEST = 100
_MARKS = {  # symbol, its stand-in, style
    "passed": ("✓", "+", "green"),
    "failed": ("✗", "x", "bold red"),
    "blocked": ("○", "-", "dim"),
    "kept": ("✓", "+", "cyan"),
    "warning": ("!", "!", "bold yellow"),
    "next": ("▶", ">", "bold cyan"),
    "full": ("█", "#", "green"),
    "empty": ("░", ".", "dim"),
}


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError(errno.EPIPE, "Broken pipe")


class Terminal:
    def __init__(self, console: Console | None = None) -> None:
        if console is None:
            _enable_escape_codes()
            # An editor's shell may claim to be a terminal, but cannot move its cursor.
            real = isinstance(sys.stdout, io.TextIOWrapper)
            console = _Console(force_terminal=None if real else False, markup=False, emoji=False)
        self.console = console
        self.symbols = shows_symbols(console.encoding)

    @property
    def width(self) -> int:
        """The last column stays empty, because some terminals wrap on reaching it."""
        return max(min(self.console.width - 1, _WIDEST), 20)

    @property
    def height(self) -> int:
        return self.console.height

    def text(self, text: str, style: str = "") -> Text:
        text = printable(text)
        return Text.assemble((text if self.symbols else plain_symbols(text), style))

    def mark(self, name: str) -> Text:
        symbol, stand_in, style = _MARKS[name]
        return self.text(symbol if self.symbols else stand_in, style)

    def wrap(self, text: str, style: str = "", lead: Text | str = "") -> list[Text]:
        """Lines that hang from `lead`. Paths and commands stay whole, so they can be copied."""
        lead = Text(lead) if isinstance(lead, str) else lead
        room = max(self.width - lead.cell_len, 10)
        rows: list[str] = []
        for line in self.text(text).plain.split("\n"):
            prose, cue, command = line.partition("run: ")
            if len(line) > room and command:
                rows += [*_fill(prose + cue, room), f"  {command}"]
            else:
                rows += _fill(line, room)
        hang = " " * lead.cell_len
        return [Text.assemble(hang if n else lead, (row, style)) for n, row in enumerate(rows)]

    def item(self, mark: str, text: str, style: str = "", indent: int = 0) -> list[Text]:
        return self.wrap(text, style, Text.assemble(" " * indent, self.mark(mark), " "))

    def spread(self, left: Text, right: Text) -> list[Text]:
        """`right` at the right edge: on the same line as `left` if there is room."""
        gap = self.width - left.cell_len - right.cell_len
        if gap >= 2 or not right:
            return [Text.assemble(left, " " * gap if right else "", right)]
        return [left, Text.assemble(" " * (self.width - right.cell_len), right)]

    def clip(self, line: Text) -> Text:
        if line.cell_len > self.width:
            line = line.copy()
            line.truncate(self.width - 3, overflow="crop")
            line.append("...", "dim")
        return line

    def fold(self, lines: Iterable[Text]) -> list[Text]:
        """One Text for each row of the screen."""
        width = max(self.console.width - 1, 1)
        return [
            row
            for line in lines
            for row in (line.wrap(self.console, width) if line.cell_len > width else [line])
        ]

    def show(self, lines: Iterable[Text]) -> None:
        if lines := list(lines):
            self.console.print(Text("\n").join(lines), soft_wrap=True)

    def say(self, *paragraphs: str, style: str = "") -> None:
        """Print messages as they are, and let the terminal fold them."""
        self.show(self.text(paragraph, style) for paragraph in paragraphs)

    @contextmanager
    def full_screen(self) -> Iterator[None]:
        try:
            self.console.set_alt_screen(True)
            self.console.show_cursor(False)
            self.console.clear()
            yield
        finally:
            with suppress(OSError):  # the terminal may have been closed
                self.console.show_cursor(True)
                self.console.set_alt_screen(False)

    def draw(self, rows: Sequence[Text]) -> None:
        """Paint over the whole screen in one write, so that nothing flickers."""
        width, height = self.console.size
        screen = [row.copy() for row in rows[:height]]
        screen += [Text() for _ in range(height - len(screen))]
        for row in screen:
            row.truncate(max(width - 1, 1), overflow="crop", pad=True)
        with self.console:
            self.console.control(Control.home())
            self.console.print(Text("\n").join(screen), end="", soft_wrap=True)


def _fill(line: str, width: int) -> list[str]:
    indent = line[: len(line) - len(line.lstrip())]
    rows = textwrap.wrap(
        line, width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return rows or [""]


def _enable_escape_codes() -> None:
    if sys.platform == "win32":
        import ctypes

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        output = ctypes.c_void_p(kernel.GetStdHandle(-11))
        if kernel.GetConsoleMode(output, ctypes.byref(mode)):
            kernel.SetConsoleMode(output, mode.value | 4)  # ENABLE_VIRTUAL_TERMINAL_PROCESSING


@dataclass
class Pager:
    terminal: Terminal
    lines: Callable[[], list[Text]]
    """Asked again whenever the terminal's width changes."""
    legend: list[tuple[str, str]]
    """Keys to show beside the pager's own, with what they do."""
    top: int = 0
    _rows: dict[int, list[Text]] = field(default_factory=dict)

    def press(self, key: str) -> bool:
        """Scroll. False if the key is not the pager's, or turns past the last page."""
        rows, page = len(self._all_rows()), self._page()
        last = max(rows - page, 0)
        if key in ("space", "enter") and self.top >= last:
            self.top = 0
            return False
        leap = max(page - 2, 1)
        moves = {"up": -1, "down": 1, "page up": -leap, "b": -leap, "home": -rows, "end": rows}
        moves |= dict.fromkeys(("space", "enter", "page down"), leap)
        self.top = min(max(self.top + moves.get(key, 0), 0), last)
        return key in moves

    def screen(self) -> list[Text]:
        rows, page = self._all_rows(), self._page()
        self.top = min(self.top, max(len(rows) - page, 0))
        visible = rows[self.top : self.top + page]
        more = self.top + page < len(rows)
        legend = [("Space", "more")] * more + [("b", "up")] * (self.top > 0) + self.legend
        place = f" {100 * (self.top + page) // len(rows)}% " if more else ""
        rule = self.terminal.text(f"{place}──".rjust(self.terminal.width, "─"), "dim")
        blank = [Text()] * (page - len(visible))
        return [*visible, *blank, rule, key_line(legend, self.terminal.width)]

    def _page(self) -> int:
        return max(self.terminal.height - 2, 1)

    def _all_rows(self) -> list[Text]:
        width = self.terminal.console.width
        if width not in self._rows:
            self._rows = {width: self.terminal.fold(self.lines())}
        return self._rows[width]


def key_line(legend: list[tuple[str, str]], width: int) -> Text:
    """Keys and what they do, squeezed to their first words on a narrow screen."""
    line = Text("   ").join(Text.assemble((key, "bold cyan"), f" {does}") for key, does in legend)
    if line.cell_len <= width:
        return line
    return Text(" ").join(Text.assemble((k, "bold cyan"), f":{d.split()[0]}") for k, d in legend)


def read(pager: Pager, other_key: Callable[[str], None]) -> None:
    """Page on the whole screen until q, Escape or the end."""
    terminal = pager.terminal
    with keys.single_keys(), terminal.full_screen():
        size = None
        while True:
            pressed = keys.pressed()
            for key in pressed:
                if pager.press(key):
                    continue
                if key in ("q", "escape", "space", "enter", keys.END):
                    return
                other_key(key)
            if pressed or size != terminal.console.size:
                size = terminal.console.size
                terminal.draw(pager.screen())
            time.sleep(0.02)
