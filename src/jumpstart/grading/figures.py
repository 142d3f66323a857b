"""Pictures for a failed check: frames side by side, or two paths and where they part."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, reduce
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jumpstart.display.pages import data_uri
from jumpstart.display.pictures import SKY, png
from jumpstart.grading.result import Figure
from jumpstart.grading.values import show
from jumpstart.rules.tilemap import OPEN_TILES, TILE, TileMap

if TYPE_CHECKING:
    from PIL.Image import Image

Sprite = tuple[Path, Sequence[float], Sequence[float], int]
"""A sheet, a source rectangle, a rectangle on the screen, and SDL's flip."""

_TOLERANCE = 40

Point = tuple[float, float]
_Scale = Callable[[Point], Point]

_WIDTH, _HEIGHT = 560, 320
_LEFT, _TOP, _RIGHT, _BOTTOM = 64, 44, 544, 280
_YOURS, _EXPECTED, _INK = "#d6336c", "#0b8f6a", "#33384a"


def learners_frame(frame: dict[str, Any]) -> "Image":
    from PIL import Image

    return Image.frombytes("RGB", (frame["size"][0], frame["size"][1]), frame["pixels"])


def compose(size: tuple[int, int], sprites: Iterable[Sprite]) -> "Image":
    """Draw a frame from data, without SDL and without any solution."""
    from PIL import Image

    frame = Image.new("RGB", size, SKY)
    for sheet, (left, top, width, height), place, flip in sprites:
        part = _sheet(sheet).crop((left, top, left + width, top + height))
        part = part.resize((int(place[2]), int(place[3])), Image.Resampling.NEAREST)
        if flip:
            part = part.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        frame.paste(part, (int(place[0]), int(place[1])), part)
    return frame


def looks_alike(ours: "Image", theirs: "Image") -> bool:
    """Whether two frames agree, give or take a pixel of rounding."""
    return ours.size == theirs.size and _difference(ours, theirs).histogram()[255] <= 8


def compare(theirs: "Image", expected: "Image") -> list[Figure]:
    from PIL import Image

    theirs = theirs.crop((0, 0, *expected.size))
    marked = Image.blend(expected.convert("L").convert("RGB"), Image.new("RGB", expected.size), 0.5)
    marked.paste((255, 64, 129), mask=_difference(theirs, expected))
    return [
        _figure("What your code drew", theirs),
        _figure("What it should draw", expected),
        _figure("Pink is where they differ", marked),
    ]


def photograph(caption: str, frame: dict[str, Any]) -> Figure:
    """A whole window, at half its size."""
    return _figure(caption, learners_frame(frame).reduce(2))


def _difference(a: "Image", b: "Image") -> "Image":
    """White where a pixel of either has no match in the other, there or one pixel away."""
    from PIL import ImageChops

    def unmatched(one: "Image", other: "Image") -> "Image":
        shifts = (ImageChops.offset(other, x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))
        gaps = (reduce(ImageChops.lighter, ImageChops.difference(one, s).split()) for s in shifts)
        return reduce(ImageChops.darker, gaps)

    gap = ImageChops.lighter(unmatched(a, b), unmatched(b, a))
    return gap.point([255 * (level > _TOLERANCE) for level in range(256)])


@lru_cache(maxsize=4)
def _sheet(path: Path) -> "Image":
    from PIL import Image

    with Image.open(path) as image:
        return image.convert("RGBA")


def _figure(caption: str, image: "Image") -> Figure:
    return Figure(caption, data_uri(png(image, compress_level=1)))


def chart(label: str, yours: Sequence[float], expected: Sequence[float], parts: int) -> Figure:
    """A value over time. Item 0 is its value before the first update."""
    low, high = min(*expected, 0), max(*expected, 0)
    reach = 2 * (high - low) or 10  # a wild value leaves the chart rather than squash it
    low, high = max(min(low, *yours), low - reach), min(max(high, *yours), high + reach)
    high += high == low

    def scale(point: Point) -> Point:
        x = _LEFT + point[0] / (len(expected) - 1) * (_RIGHT - _LEFT - 10)
        return x, _BOTTOM - 10 - (point[1] - low) / (high - low) * (_BOTTOM - _TOP - 20)

    axes = [_text(_LEFT - 8, scale((0, v))[1] + 4, show(round(v, 1)), "end") for v in {low, high}]
    axes.sort()
    axes += [_text(scale((n, 0))[0], _BOTTOM + 16, str(n)) for n in (0, len(expected) - 1)]
    axes.append(_text((_LEFT + _RIGHT) / 2, _BOTTOM + 28, "updates"))
    paths = _paths(scale, list(enumerate(yours)), list(enumerate(expected)), parts)
    return _plot(f"{label}: the two lines part on update {parts}", paths, axes)


def trail(
    tilemap: TileMap, yours: Sequence[Point], expected: Sequence[Point], parts: int
) -> Figure:
    """Two paths through a map. Item 0 is the place before the first update."""
    scale, ground = _ground(tilemap)
    caption = f"The player's centre: the two paths part on update {parts}"
    return _plot(caption, ground + _paths(scale, yours, expected, parts), [])


def box_on_map(caption: str, tilemap: TileMap, centre: Point, size: Point) -> Figure:
    scale, ground = _ground(tilemap)
    left, top = scale((centre[0] - size[0] / 2, centre[1] - size[1] / 2))
    right, bottom = scale((centre[0] + size[0] / 2, centre[1] + size[1] / 2))
    box = _rect(left, top, right - left, bottom - top, _YOURS)
    return _plot(caption, [*ground, box], [], legend=False)


def _ground(tilemap: TileMap) -> tuple[_Scale, list[str]]:
    cell = min((_RIGHT - _LEFT) / tilemap.width, (_BOTTOM - _TOP) / tilemap.height)
    left = (_LEFT + _RIGHT - cell * tilemap.width) / 2

    def scale(point: Point) -> Point:
        return left + point[0] / TILE * cell, _TOP + point[1] / TILE * cell

    return scale, [
        _rect(*scale((x * TILE, y * TILE)), cell, cell, "#b79b7b")
        for y, row in enumerate(tilemap.rows)
        for x, tile in enumerate(row)
        if tile not in OPEN_TILES
    ]


def _paths(
    scale: _Scale, yours: Sequence[Point], expected: Sequence[Point], parts: int
) -> list[str]:
    def place(point: Point) -> Point:
        x, y = scale(point)
        return min(max(x, -1e4), 1e4), min(max(y, -1e4), 1e4)

    shapes = []
    for path, colour, style in (expected, _EXPECTED, _DASHED), (yours, _YOURS, _SOLID):
        points = " ".join("{:.1f},{:.1f}".format(*place(point)) for point in path)
        shapes.append(f'<polyline points="{points}" fill="none" stroke="{colour}" {style}/>')
        if parts < len(path):
            x, y = place(path[parts])
            shapes.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="6" fill="{colour}"/>')
    return shapes


_DASHED = 'stroke-width="5" stroke-dasharray="8 5" opacity=".8"'
_SOLID = 'stroke-width="2.5"'


def _rect(x: float, y: float, width: float, height: float, colour: str) -> str:
    box = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<rect {box} fill="{colour}"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(text)}</text>'


def _plot(caption: str, plot: list[str], labels: list[str], legend: bool = True) -> Figure:
    if legend:
        labels = [
            *labels,
            f'<path d="M{_LEFT} 22h40" stroke="{_YOURS}" {_SOLID}/>',
            _text(_LEFT + 48, 27, "your code", "start"),
            f'<path d="M{_LEFT + 150} 22h40" stroke="{_EXPECTED}" {_DASHED}/>',
            _text(_LEFT + 198, 27, "expected", "start"),
        ]
    area = _rect(_LEFT, _TOP, _RIGHT - _LEFT, _BOTTOM - _TOP, "#e8eef8")
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif" font-size="14" fill="{_INK}">'
        f'{_rect(0, 0, _WIDTH, _HEIGHT, "#fff")}{area}<clipPath id="area">{area}</clipPath>'
        f'<g clip-path="url(#area)">{"".join(plot)}</g>{"".join(labels)}</svg>'
    )
    return Figure(caption, data_uri(svg.encode("utf-8"), "image/svg+xml"))
