"""The workshops' pictures and maps. Every picture is a strip of frames that are one tile each."""

import math
from collections.abc import Callable
from pathlib import Path

from canvas import Canvas, Shape
from palettes import FOX, GOLD, INK, START_GREEN, WHITE
from PIL import Image

from jumpstart.rules.mapfile import write_clean_copy
from jumpstart.rules.sketch import read_map_or_sketch
from jumpstart.rules.tilemap import TILE


def draw_workshops(folder: Path) -> None:
    strips = [(coin, 6), (dust, 5), (spikes, 1), (beetle, 2), (flag, 2)]
    for draw, frames in strips:
        _strip(draw, frames).save(folder / f"{draw.__name__}.png", optimize=True)
    for sketch in sorted(Path(__file__).parent.glob("*.txt")):
        write_clean_copy(folder / f"{sketch.stem}.map", read_map_or_sketch(sketch))


def coin(canvas: Canvas, frame: int) -> None:
    turn = math.cos(math.pi * frame / 6)
    width, edge = max(abs(turn), 0.12), math.copysign(4 * math.sqrt(1 - turn**2), turn)
    face = canvas.ellipse(32 + edge / 2, 32, 18 * width, 18)
    _outlined(canvas, face | face.moved(-edge / 2, 0) | face.moved(-edge, 0), "#d98a1c", "#7a4312")
    canvas.paint(face, GOLD)
    dip = canvas.ellipse(32 + edge / 2, 32, 13 * width, 13)
    canvas.paint(dip - dip.moved(1.5 * width, 2), "#e8a326")
    for x, y, rx, ry in (0, 4, 5, 4), (-6, -2, 2.2, 2.6), (0, -5, 2.2, 2.6), (6, -2, 2.2, 2.6):
        pad = canvas.ellipse(32 + edge / 2 + x * width, 32.5 + y, max(rx * width, 0.5), ry)
        canvas.paint(pad, "#d98a1c")
    canvas.paint((face - face.moved(2 * width, 2.5)) & canvas.box(0, 0, 34, 30), "#fff6c9")


def dust(canvas: Canvas, frame: int) -> None:
    """Two little clouds that roll apart, just above the middle: put the middle on the ground."""
    clouds = canvas.nothing()
    for side in -1, 1:
        for along, up, radius in (0, 6, 8), (-8, 3, 5), (5, 2, 4):
            x = 32 + side * (13 + 3 * frame + along)
            clouds |= canvas.ellipse(x, 31 - up - 1.5 * frame, radius * (1 - frame / 7))
    canvas.paint(clouds, f"{FOX.cream}{245 - 35 * frame:02x}")


def spikes(canvas: Canvas, _: int) -> None:
    for x in 12, 32, 52:
        spike = canvas.polygon([(x - 9, 64), (x, 32), (x + 9, 64)])
        _outlined(canvas, spike, "#e4ebf5")
        canvas.paint(spike & canvas.box(x, 0, 64, 64), "#9aa8c2")
    _outlined(canvas, canvas.box(3, 60, 61, 66, radius=2), "#6c7896")


def beetle(canvas: Canvas, frame: int) -> None:
    """It faces right, and stands on the bottom of its tile."""
    for number, x in enumerate((16, 27, 38)):
        step = 4 if (number + frame) % 2 else -4
        canvas.paint(canvas.stroke([(x, 52), (x + step / 2, 58), (x + step, 62)], 4), INK)
    y = 55 - frame
    horn = canvas.blob([(52, y - 14), (56, y - 30), (57, y - 30), (61, y - 18), (57, y - 8)])
    _outlined(canvas, horn, FOX.cream)
    _outlined(canvas, canvas.ellipse(49, y - 9, 10, 9.5), "#4d3a6b")
    shell = canvas.ellipse(25, y - 3, 21, 25) & canvas.box(0, 0, 64, y, radius=3)
    _outlined(canvas, shell, "#b5339a")
    canvas.paint(shell & shell.moved(2, -4), "#dd4fb8")
    for x, up, radius in (15, 11, 3.5), (27, 19, 4), (34, 9, 3):
        canvas.paint(canvas.ellipse(x, y - up, radius), "#7c2472")
    canvas.paint(canvas.stroke([(13, y - 18), (16, y - 23), (21, y - 24)], 2.5), "#ffb3ea")
    canvas.paint(canvas.ellipse(52.5, y - 10, 4), WHITE)
    canvas.paint(canvas.ellipse(54, y - 9.5, 2), INK)
    canvas.paint(canvas.stroke([(48, y - 15), (56, y - 12.5)], 2), INK)


def flag(canvas: Canvas, raised: int) -> None:
    if raised:
        cloth = canvas.blob([(24, 9), (24, 9), (40, 6), (61, 20), (40, 28), (24, 33), (24, 33)])
    else:
        cloth = canvas.blob([(24, 34), (24, 34), (35, 40), (40, 60), (24, 55), (24, 55)])
    _outlined(canvas, cloth, START_GREEN if raised else "#b9bfd0")
    _outlined(canvas, canvas.box(19, 8, 24, 66), FOX.cream)
    _outlined(canvas, canvas.ellipse(21.5, 7, 4), GOLD)


def _outlined(canvas: Canvas, shape: Shape, colour: str, outline: str = INK) -> None:
    canvas.paint(shape.grown(2), outline)
    canvas.paint(shape, colour)


def _strip(draw: Callable[[Canvas, int], None], frames: int) -> Image.Image:
    strip = Image.new("RGBA", (frames * TILE, TILE))
    for frame in range(frames):
        canvas = Canvas(TILE, TILE)
        draw(canvas, frame)
        strip.paste(canvas.finish(), (frame * TILE, 0))
    return strip
