"""Draws the course's art, font and maps into resources/.

Run `python resources/art/draw.py` with the project installed as `pip install -e ".[dev]"`.
"""

from pathlib import Path

from atlas import draw_atlas
from backdrop import draw_clouds, draw_hills
from dial import draw_dial
from draw_quests import draw_quests
from maps import build_maps
from palettes import FOX, MEADOW
from skin import draw_skin
from sounds import write_sounds
from star import draw_basket, draw_star
from tiled import build_template, draw_brushes
from typeface import build_font
from workshops import draw_workshops

RESOURCES = Path(__file__).resolve().parent.parent


def main() -> None:
    skin, atlas = draw_skin(FOX), draw_atlas(MEADOW)
    pictures = {
        "player.png": skin,
        "grass.png": atlas,
        "hills.png": draw_hills(),
        "clouds.png": draw_clouds(),
        "dial.png": draw_dial(skin),
        "toolkit/basket.png": draw_basket(),
        "toolkit/star.png": draw_star(),
        "tiled/brushes.png": draw_brushes(atlas, skin),
    }
    for name, picture in pictures.items():
        picture.save(RESOURCES / name, optimize=True)
    (RESOURCES / "font.ttf").write_bytes(build_font())
    sketch = (RESOURCES / "tiled" / "template.txt").read_text(encoding="utf-8")
    (RESOURCES / "tiled" / "template.tmx").write_bytes(build_template(sketch))
    build_maps()
    draw_quests([])
    draw_workshops(RESOURCES / "workshops")
    write_sounds(RESOURCES)


if __name__ == "__main__":
    main()
