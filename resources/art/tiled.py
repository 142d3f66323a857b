"""The brushes and the template for making maps in Tiled."""

from PIL import Image

from jumpstart.maps.preview import portrait
from jumpstart.rules.sketch import EDGE_TILES
from jumpstart.rules.tilemap import FINISH, START, TILE

BRUSHES = ".#SFP"
"""The sketch's characters, by Tiled's number for them. brushes.tsx has them in this order."""

_TEMPLATE = """\
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" renderorder="right-down" \
{size} tilewidth="64" tileheight="64" infinite="0" backgroundcolor="#6e84ae" nextlayerid="2" \
nextobjectid="1">
 <tileset firstgid="1" source="brushes.tsx"/>
 <tileset firstgid="5" source="jumpstart.tsx"/>
 <layer id="1" name="Map" {size}>
  <data encoding="csv">
{rows}
</data>
 </layer>
</map>
"""


def draw_brushes(atlas: Image.Image, skin: Image.Image) -> Image.Image:
    strip = Image.new("RGBA", (4 * TILE, TILE))
    for place, tile in enumerate((EDGE_TILES[""][0], START, FINISH)):
        top, left = (TILE * n for n in divmod(tile, atlas.width // TILE))
        strip.paste(atlas.crop((left, top, left + TILE, top + TILE)), (place * TILE, 0))
    strip.paste(portrait(skin).resize((TILE, TILE)), (3 * TILE, 0))
    return strip


def build_template(sketch: str) -> bytes:
    lines = sketch.split()
    rows = ",\n".join(",".join(str(BRUSHES.index(tile)) for tile in line) for line in lines)
    size = f'width="{len(lines[0])}" height="{len(lines)}"'
    return _TEMPLATE.format(size=size, rows=rows).encode("utf-8")
