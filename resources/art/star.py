"""A spinning star, which the toolkit's examples draw, and a basket to catch it in."""

import math

from canvas import Canvas, Point, polar
from PIL import Image

FRAMES, SIZE = 6, 48


def draw_star() -> Image.Image:
    canvas = Canvas(FRAMES * SIZE, SIZE)
    for frame in range(FRAMES):
        star = canvas.polygon(_outline(frame, 20))
        canvas.paint(star.grown(2.5), "#8a4b14")
        canvas.paint(star, "#ffc933")
        canvas.paint(star - star.moved(-2, -3), "#f29a1f")
        canvas.paint(canvas.polygon(_outline(frame, 9)).moved(-1, -1), "#fff2b0")
    return canvas.finish()


def draw_basket() -> Image.Image:
    canvas = Canvas(96, 48)
    bowl = canvas.polygon([(7, 8), (89, 8), (78, 45), (18, 45)])
    rim = canvas.box(3, 3, 93, 14, 5)
    canvas.paint((bowl | rim).grown(2.5), "#4d2c14")
    canvas.paint(bowl, "#b5743a")
    for row, y in enumerate(range(16, 45, 8)):
        for x in range(row % 2 * 9 - 4, 96, 18):
            canvas.paint(bowl & canvas.box(x, y, x + 14, y + 6, 3), "#dba05c")
    canvas.paint(rim.moved(0, 2) & bowl, "#4d2c14")
    canvas.paint(rim, "#ecbd7c")
    return canvas.finish()


def _outline(frame: int, radius: float) -> list[Point]:
    narrowing = max(abs(math.cos(math.pi * frame / FRAMES)), 0.15)
    corners = [polar((0, 0), radius * (0.5 if n % 2 else 1), 36 * n) for n in range(10)]
    return [((frame + 0.5) * SIZE + x * narrowing, SIZE / 2 + 2 + y) for x, y in corners]
