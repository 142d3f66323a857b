"""The maps that several graders play on."""

from jumpstart.grading.game import sketch
from jumpstart.rules.tilemap import SPAWN, TileMap

MEADOW = sketch("""
    ..........
    ...S..F...
    ..PS..F..#
    ##########
    ##########
""")
OPEN_SKY = TileMap((bytes([SPAWN] + [0] * 119), *[bytes(120)] * 99))
