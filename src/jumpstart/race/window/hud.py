"""What a finished run comes to, and what is drawn over a race."""

import math
import tempfile
from dataclasses import dataclass
from pathlib import Path

from jumpstart.race.attempt import Attempt, Splits
from jumpstart.race.runs import Run
from jumpstart.race.store import RunStore
from jumpstart.race.times import format_gap, format_ticks, medal_for, medal_times
from jumpstart.race.tracks import Track
from jumpstart.race.window.canvas import (
    AHEAD,
    BEHIND,
    CENTRE,
    GOLD,
    ICE,
    MEDALS,
    MUTED,
    NIGHT,
    PANEL,
    PINK,
    WARNING,
    WHITE,
    WIDTH,
    Canvas,
    Colour,
)
from jumpstart.rules.simulation import TICK_RATE

MIDDLE = WIDTH / 2
_SPLIT_SHOWN = 90  # updates
_CONFETTI = (GOLD, ICE, PINK, AHEAD)


@dataclass(frozen=True)
class Result:
    run: Run
    previous: int | None
    """The best time of its kind before this run."""
    author: int | None
    warning: str = ""

    @property
    def is_best(self) -> bool:
        return self.previous is None or self.run.ticks < self.previous

    @property
    def best(self) -> int:
        return self.run.ticks if self.previous is None else min(self.run.ticks, self.previous)

    @property
    def medal(self) -> str | None:
        return self._medal(self.run.ticks)

    @property
    def headline(self) -> str:
        if self.medal and self.is_best and self.medal != self._medal(self.previous):
            return f"{self.medal.capitalize()} medal!"
        if self.is_best and self.run.is_custom:
            return "Your best unranked time"
        if self.previous is None:
            return "Your first finish!"
        if self.is_best:
            return "New best!"
        gap = self.run.ticks - self.previous
        return "A dead heat!" if gap == 0 else "So close!" if gap <= TICK_RATE // 2 else "Finished"

    @property
    def challenge(self) -> str:
        if self.run.is_slow:
            return "Not ranked: the game ran in slow motion. Does your update wait or sleep?"
        if self.run.is_custom:
            return "Not ranked: your physics are your own. Press T for the standard rules."
        goals = {}
        if self.author is not None:
            goals = {f"for {name}": most for name, most in medal_times(self.author).items()}
            goals["to beat the author"] = self.author - 1
        if ahead := [(most, goal) for goal, most in goals.items() if most < self.best]:
            most, goal = max(ahead)
            return f"Take {(self.best - most) / TICK_RATE:.2f} s off your best {goal}."
        if goals:
            return "You have beaten the author. Can anyone in your class beat you?"
        return "Your ghost is waiting on the start line."

    def _medal(self, ticks: int | None) -> str | None:
        if ticks is None or self.author is None or self.run.is_custom:
            return None
        return medal_for(ticks, self.author)


def settle(store: RunStore, run: Run, track: Track, author: Run | None) -> Result:
    """Saves a personal best before anything else happens."""
    previous = store.to_beat(run, track)
    is_best = previous is None or run.ticks < previous.ticks
    warning = _keep(store, run, track) if is_best else ""
    return Result(
        run, previous.ticks if previous else None, author.ticks if author else None, warning
    )


def _keep(store: RunStore, run: Run, track: Track) -> str:
    news = f"{track.title}: {format_ticks(run.ticks)}{' (not ranked)' * run.is_custom}"
    try:
        path = store.save(run, track)
    except OSError as error:
        problem = f"{news} could not be saved in {store.folder}: {error.strerror}."
    else:
        print(f"{news} is saved as {path}")
        return ""
    try:
        spare = RunStore(Path(tempfile.mkdtemp(prefix="jumpstart-runs-"))).save(run, track)
        print(f"{problem}\nIt is safe in {spare}. Copy it to your runs folder when you can.")
    except OSError:
        print(f"{problem}\nTo keep it, paste this line into a .json file:\n{run.to_text()}")
    return "Your runs folder could not take this run. The terminal says where it is."


def draw_title(canvas: Canvas, title: str, detail: str, warning: str) -> None:
    canvas.text(title, 24, 38, 28, room=420)
    canvas.text(detail, 24, 70, 18, room=420)
    if warning:
        canvas.text(warning, 24, 96, 18, WARNING)


def draw_split(canvas: Canvas, attempt: Attempt, rival: str) -> None:
    latest = attempt.splits.latest()
    if latest and (attempt.ticks or 0) - latest[1] < _SPLIT_SHOWN:
        gap = latest[0]
        words = "Level with" if gap == 0 else "Behind" if gap > 0 else "Ahead of"
        canvas.text(format_gap(gap), MIDDLE, 124, 46, _gap_colour(gap), CENTRE)
        canvas.text(f"{words}: {rival}", MIDDLE, 164, 20, _gap_colour(gap), CENTRE)
    for row, gap in enumerate(attempt.splits.gaps.values()):
        canvas.text(format_gap(gap), 24, 130 + 26 * row, 20, _gap_colour(gap))


def draw_finish(canvas: Canvas, result: Result, splits: Splits, age: int) -> None:
    """`age` counts the updates since the finish."""
    if result.is_best:
        _draw_confetti(canvas, age)
    top = 130 + 40 * max(1 - age / 8, 0) ** 2
    canvas.panel(260, top, 760, 460, NIGHT, 248)
    colour = MEDALS.get(result.medal or "", AHEAD) if result.is_best else WHITE
    canvas.text(result.headline, MIDDLE, top + 50, 42, colour, CENTRE)
    width = canvas.text(format_ticks(result.run.ticks), MIDDLE, top + 128, 76, align=CENTRE)
    if result.medal:
        swell = 1 + 0.3 * math.sin(math.pi * min(age, 16) / 16)
        canvas.medal(result.medal, MIDDLE - width / 2 - 76, top + 128, 92 * swell)
    if result.previous is not None:
        gap, x = result.run.ticks - result.previous, MIDDLE + width / 2 + 96
        canvas.text(format_gap(gap), x, top + 118, 32, _gap_colour(gap), CENTRE)
        canvas.text("on your best", x, top + 150, 17, MUTED, CENTRE)
    for number, gap in splits.gaps.items():
        x = MIDDLE + 86 * (number - (len(splits.gates) - 1) / 2)
        canvas.text(f"split {number + 1}", x, top + 196, 15, MUTED, CENTRE)
        canvas.text(format_gap(gap), x, top + 220, 20, _gap_colour(gap), CENTRE)
    if result.author is not None:
        best = None if result.run.is_custom else result.best
        draw_medals(canvas, result.author, best, MIDDLE, top + 284)
    colour = WARNING if result.run.is_custom else WHITE
    canvas.text(
        result.challenge, MIDDLE, top + 352, 19 if result.run.is_custom else 22, colour, CENTRE
    )
    canvas.text(result.warning, MIDDLE, top + 384, 18, BEHIND, CENTRE)
    canvas.hints({"R": "go again", "V": "watch it", "N": "next map", "Esc": "maps"}, top + 424)


def draw_medals(canvas: Canvas, author: int, best: int | None, middle: float, y: float) -> None:
    """The three times to beat, with the medals that `best` has earned."""
    for column, (name, most) in enumerate(reversed(medal_times(author).items())):
        x = middle - 321 + 218 * column
        canvas.panel(x, y - 31, 206, 62, PANEL)
        canvas.medal(name if best is not None and best <= most else None, x + 34, y, 44)
        canvas.text(name.capitalize(), x + 68, y - 13, 17, MEDALS[name])
        canvas.text(format_ticks(most), x + 68, y + 11, 22)


def _gap_colour(gap: int) -> Colour:
    return WHITE if gap == 0 else BEHIND if gap > 0 else AHEAD


def _draw_confetti(canvas: Canvas, age: int) -> None:
    for n in range(70 if age < 200 else 0):
        x = n * 197 % WIDTH + 24 * math.sin(age / 9 + n)
        y = age * (6 + n * 7 % 5) - n * 53 % 360
        if 0 < y < 720:
            canvas.panel(x, y, 10, 6 + (age // 3 + n) % 3 * 4, _CONFETTI[n % 4])
