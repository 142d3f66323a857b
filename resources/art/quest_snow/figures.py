"""The penguin, the snowmen and the flag. Feet are 4 pixels above the bottom of a frame."""

import math

from canvas import Canvas, Point, Shape, polar
from PIL import Image, ImageOps

FRAME = 96
INK, WHITE, SHADE = "#141733", "#ffffff", "#c3d5f5"
COAT, ORANGE, RED, GREEN, TWIG = "#2c3360", "#ff9d2e", "#f5455c", "#2fbf8f", "#8a5a3c"
CRIMSON = "#e4002b"

# How each foot is moved (x, y), how far the body leans, and the flipper's angle.
POSES = [
    ((9, 0), (-8, 0), 5, 225),
    ((1, 0), (1, -6), 0, 195),
    ((-8, 0), (9, 0), -5, 160),
    ((1, -6), (1, 0), 0, 195),
    ((-5, 0), (7, 0), 0, 195),
    ((-12, -3), (14, -7), -8, 290),
]


def draw_sprites() -> Image.Image:
    sheet = Image.new("RGBA", (FRAME * len(POSES), FRAME * 6))
    penguins = [_penguin(*pose) for pose in POSES]
    snowmen = [*(_snowman(lean) for lean in (-2.5, 0, 2.5, 0)), _heap()]
    for row, frames in (0, penguins), (2, snowmen):
        for number, frame in enumerate(frames):
            sheet.paste(frame, (number * FRAME, row * FRAME))
            sheet.paste(ImageOps.mirror(frame), (number * FRAME, (row + 1) * FRAME))
    for number in range(4):
        sheet.paste(_flag(number * math.tau / 4), (number * FRAME, 4 * FRAME))
    return sheet


def _inked(canvas: Canvas, shape: Shape, colour: str) -> None:
    canvas.paint(shape.grown(1.8), INK)
    canvas.paint(shape, colour)


def _snowball(canvas: Canvas, shape: Shape) -> None:
    _inked(canvas, shape, SHADE)
    canvas.paint(shape & shape.moved(3, -4), WHITE)


def _penguin(near: tuple[int, int], far: tuple[int, int], lean: int, flap: int) -> Image.Image:
    canvas = Canvas(FRAME, FRAME)
    x = 48 + lean / 2
    _inked(canvas, canvas.ellipse(51 + far[0], 87 + far[1], 9, 4), ORANGE)
    body = canvas.ellipse(48, 66, 22, 21) | canvas.ellipse(x, 46, 18)
    body |= canvas.polygon([(20, 81), (32, 68), (38, 84)])
    canvas.paint(body.grown(3.2), SHADE)
    _inked(canvas, body, COAT)
    canvas.paint(body & (canvas.ellipse(55, 70, 14, 16) | canvas.ellipse(x + 7, 47, 12, 11)), WHITE)
    for eye in x + 3, x + 13:
        canvas.paint(canvas.ellipse(eye, 44, 2.4, 3.4), INK)
        canvas.paint(canvas.ellipse(eye + 0.7, 42.6, 0.9), WHITE)
    _inked(canvas, canvas.polygon([(x + 10, 50), (x + 25, 51), (x + 11, 55)]), ORANGE)
    scarf = canvas.stroke([(x - 17, 56), (x, 63), (x + 16, 60)], 6)
    _inked(canvas, scarf | canvas.stroke([(x - 16, 56), (24, 58), (17, 56 + lean)], 6), RED)
    _inked(canvas, canvas.stroke([(40, 68), polar((40, 68), 12 + flap // 290 * 8, flap)], 8), COAT)
    _inked(canvas, canvas.ellipse(48 + near[0], 88 + near[1], 9, 4), ORANGE)
    return canvas.finish()


def _snowman(lean: float) -> Image.Image:
    canvas = Canvas(FRAME, FRAME)
    x = 48 + lean
    for side in -1, 1:
        hand = (48 + 31 * side, 62 + 2 * lean * side)
        _inked(canvas, canvas.stroke([(48, 74), hand], 3), TWIG)
    _snowball(canvas, canvas.ellipse(48, 75, 21, 17))
    _snowball(canvas, canvas.ellipse(x, 50, 15, 14))
    _inked(canvas, canvas.stroke([(x - 12, 62), (x, 66), (x + 12, 62)], 4), GREEN)
    for coal_x, coal_y in (x, 49), (x + 9, 49), (54, 74), (54, 82):
        canvas.paint(canvas.ellipse(coal_x, coal_y, 2.1), INK)
    for brow in [(x - 4, 43), (x + 2, 46)], [(x + 12, 43), (x + 7, 46)]:
        canvas.paint(canvas.stroke(brow, 1.8), INK)
    _inked(canvas, canvas.polygon([(x + 6, 53), (x + 24, 55), (x + 6, 57)]), ORANGE)
    _hat(canvas, x - 1, 39)
    return canvas.finish()


def _heap() -> Image.Image:
    canvas = Canvas(FRAME, FRAME)
    _snowball(canvas, canvas.ellipse(48, 87, 34, 6) | canvas.ellipse(48, 82, 20, 8))
    for coal in 49, 58:
        canvas.paint(canvas.stroke([(coal - 2, 82), (coal + 2, 82)], 2), INK)
    _inked(canvas, canvas.polygon([(62, 84), (79, 81), (63, 88)]), ORANGE)
    _hat(canvas, 42, 77)
    return canvas.finish()


def _hat(canvas: Canvas, x: float, y: float) -> None:
    hat = canvas.box(x - 15, y - 3, x + 15, y, 1.5) | canvas.box(x - 9, y - 14, x + 9, y, 2)
    _inked(canvas, hat, "#8a55d6")
    canvas.paint(canvas.box(x - 9, y - 7, x + 9, y - 3), GREEN)


def _flag(phase: float) -> Image.Image:
    """The flag of an Australian station in Antarctica, rippling on a pole at the frame's left."""
    picture, cloth = Image.new("RGBA", (FRAME, 2 * FRAME)), _australian_flag()
    for x in range(cloth.width):
        sag = math.sin(x / 11 - phase) * x / 30
        strip = cloth.crop((x, 0, x + 1, cloth.height))
        shift = (1, 0, 0, 0, 1, -sag - 26)
        bent = strip.transform(
            (1, 2 * FRAME), Image.Transform.AFFINE, shift, Image.Resampling.BILINEAR
        )
        picture.paste(bent, (9 + x, 0))
    canvas = Canvas(FRAME, 2 * FRAME)
    _inked(canvas, canvas.box(5.5, 26, 10.5, 186, 2), WHITE)
    _inked(canvas, canvas.ellipse(8, 22, 5.5), "#ffd45e")
    _snowball(canvas, canvas.ellipse(10, 186, 8, 4.5))
    picture.alpha_composite(canvas.finish())
    return picture


def _australian_flag() -> Image.Image:
    """It is measured in its own height, and is twice as wide. A pale hem shows it at night."""
    high, hem = 42, 2
    canvas = Canvas(2 * high + hem + 1, high + 2 * hem + 2)

    def at(x: float, y: float) -> Point:
        return hem + x * high, hem + 1 + y * high

    def bar(start: Point, end: Point, width: float) -> Shape:
        return canvas.stroke([at(*start), at(*end)], width * high)

    def star(x: float, y: float, radius: float, points: int = 7) -> Shape:
        reaches = [radius * high, radius * high * 4 / 9] * points
        return canvas.polygon([polar(at(x, y), r, 180 * n / points) for n, r in enumerate(reaches)])

    field, canton = canvas.box(*at(0, 0), *at(2, 1)), canvas.box(*at(0, 0), *at(1, 0.5))
    canvas.paint(field.grown(1), SHADE)
    canvas.paint(field, "#12309a")
    for colour, slanted in (WHITE, 0.1), (CRIMSON, 0.035):
        saltire = bar((0, 0), (1, 0.5), slanted) | bar((0, 0.5), (1, 0), slanted)
        canvas.paint(canton & saltire, colour)
    for colour, upright in (WHITE, 0.167), (CRIMSON, 0.1):
        cross = bar((0.5, 0), (0.5, 0.5), upright) | bar((0, 0.25), (1, 0.25), upright)
        canvas.paint(canton & cross, colour)
    canvas.paint(star(0.5, 0.75, 0.17), WHITE)
    for x, y in (1.5, 0.167), (1.25, 0.438), (1.722, 0.371), (1.5, 0.833):
        canvas.paint(star(x, y, 0.095), WHITE)
    canvas.paint(star(1.6, 0.542, 0.055, points=5), WHITE)
    return canvas.finish()
