"""Objective 5: the tilemap."""

import filecmp
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import plans.tilemap
from evidence.maps import (
    JUMBLED,
    SMALL,
    cells,
    centres,
    flat,
    index_mistake,
    read,
    scrolls,
    size_mistake,
    tiles_mistake,
)
from evidence.pictures import (
    game_pictures,
    map_sprites,
    player_sprites,
    side_by_side,
    unless_stopped,
)
from evidence.rehearsal import expect_no_mishap
from evidence.worlds import MEADOW
from jumpstart.course import paths
from jumpstart.display.text import counted
from jumpstart.files.folders import files_in
from jumpstart.grading.checks import Figures, Wrong, as_pair, check, expect, fail, near, wrong_kind
from jumpstart.grading.fresh import afresh
from jumpstart.grading.game import Game, View, sketch
from jumpstart.grading.observations import INIT, OUTSIDE, RENDER, MapReading
from jumpstart.grading.plans import planned
from jumpstart.grading.values import show
from jumpstart.rules.mapfile import MapError, parse_map, read_map_text
from jumpstart.rules.tilemap import OPEN_TILES, TileMap
from plans.wiring import map_drawn, spawned

WIRED = ["game", "player"]
BOM = "\ufeff"
TIDY = [SMALL, *JUMBLED]
UNTIDY = {
    "no newline at its end": "0 78 255\n16 1 110",
    "a blank line at its end": "0 78 255\n16 1 110\n\n",
    "blank lines before and between its rows": "\n0 78 255\n\n16 1 110\n",
    "a blank line that holds only spaces": "0 78 255\n  \n16 1 110\n",
    "extra spaces": "  0 78 255 \n 16  1 110 \n",
    "the line endings of Windows": "0 78 255\r\n16 1 110\r\n",
}
ISLAND = sketch("""
    ......F
    .P.##.F
    ##....#
    ###..##
""")
VIEW = View(size=(384, 256), pos=(376, 96), camera=(40, 0))
NUDGED = replace(VIEW, camera=(48, 8))


def read_tidy_maps(game: Game) -> list[tuple[TileMap, MapReading]]:
    return list(zip(TIDY, read(game, [each.text for each in TIDY]), strict=True))


def described(tilemap: TileMap) -> str:
    return f"a map with {counted(tilemap.height, 'row')} of {counted(tilemap.width, 'tile')}"


def map_pictures(game: Game) -> Figures:
    return unless_stopped(
        lambda: side_by_side(game.tilemap.draw(ISLAND, VIEW, True), map_sprites(ISLAND, VIEW))
    )


def start_of(path: Path) -> str:
    """The first lines of a file, as a reader would meet them."""
    with path.open(encoding="utf-8", errors="replace") as file:
        return "".join(file.readlines(200_000))


def can_read(game: Game, text: str) -> bool:
    """Whether the learner's reader makes a full grid of this. It may know more than ours."""
    with suppress(Wrong):
        match game.tilemap.load([text]):
            case [MapReading(list(tiles), int(width), int(height))]:
                return len(tiles) == width * height > 0
    return False


def is_the_courses(path: Path, name: str) -> bool:
    original = paths.supplied_files().get(name)
    return original is not None and filecmp.cmp(path, original, shallow=False)


def expect_readable(game: Game, path: Path, name: str) -> None:
    if can_read(game, text := start_of(path)):
        return
    try:
        parse_map(read_map_text(path), "The map")
    except MapError as error:
        line = re.search(r"line (\d+)", str(error))
        seen = str(error).replace(str(path), name)
        fail(seen, "broken-map", at=f"{name}:{line[1] if line else ''}")
    seen = f"Your reader cannot read {name}."
    if not text.startswith(BOM) or not can_read(game, text.removeprefix(BOM)):
        fail(seen, "map-not-plain" if re.search(r"[^\d\s]", text) else None, at=f"{name}:")
    # Some editors add the mark unasked, and `play` takes it off.
    game.warn(f"{seen} Save it as plain UTF-8, without a BOM.")


@check(0)
def test_loads(game: Game) -> None:
    """Python can read tilemap.py"""
    game.tilemap.read("load_tile_map", "Tilemap")


@check(1, 3, needs=[test_loads], at="load_tile_map")
def test_tiles(game: Game) -> None:
    """The reader gives every tile, as a number, in one flat list"""
    for tilemap, reading in read_tidy_maps(game):
        tiles = reading.tiles
        with planned(plans.tilemap.read, game, tilemap.text):
            if not isinstance(tiles, list):
                wrong_kind("The first of the three results", "the list of tiles", tiles)
            if tiles != flat(tilemap) or any(type(tile) is not int for tile in tiles):
                fail(
                    f"For {described(tilemap)}, the list should be {show(flat(tilemap))}, "
                    f"but it is {show(tiles, exact=True)}.",
                    tiles_mistake(tiles, tilemap),
                )


@check(1, 2, needs=[test_loads], after=[test_tiles], at="load_tile_map")
def test_size(game: Game) -> None:
    """It counts the columns and the rows"""
    for tilemap, reading in read_tidy_maps(game):
        width, height = reading.width, reading.height
        whole = type(width) is int and type(height) is int
        if not whole or (width, height) != (tilemap.width, tilemap.height):
            with planned(plans.tilemap.read, game, tilemap.text):
                fail(
                    f"For {described(tilemap)}, the width should be {tilemap.width} and the height "
                    f"{tilemap.height}, but they are {show(width, True)} and {show(height, True)}.",
                    size_mistake(width, height, tilemap),
                )


@check(1, 2, needs=[test_loads], after=[test_tiles, test_size], at="load_tile_map")
def test_untidy(game: Game) -> None:
    """Blank lines and extra spaces do no harm"""
    readings = read(game, list(UNTIDY.values()), untidy=True)
    for what, reading in zip(UNTIDY, readings, strict=True):
        tiles, width, height = reading.tiles, reading.width, reading.height
        seen = f"A map is 3 wide and 2 high. With {what}, your code"
        mistake = "blank-line-counted" if "blank" in what else "untidy-line"
        size = f"{show(width)} wide and {show(height)} high"
        with planned(plans.tilemap.read, game, UNTIDY[what]):
            expect(tiles == flat(SMALL), f"{seen} reads its tiles as {show(tiles)}.", "untidy-line")
            expect([width, height] == [3, 2], f"{seen} makes it {size}.", mistake)


@check(2, 5, needs=[test_loads], after=[test_tiles, test_size], at="Tilemap.get_tile")
def test_index(game: Game) -> None:
    """get_tile finds the tile in every column and row"""
    with planned(plans.tilemap.looked_up, game, JUMBLED[0], 2, 1):
        answers = game.tilemap.look_up([(each, centres(each)) for each in JUMBLED])
    found = [answer.tiles for answer in answers]
    for tilemap, tiles in zip(JUMBLED, found, strict=True):
        right: list[object] = [*flat(tilemap)]
        for index, ((column, row), tile) in enumerate(zip(cells(tilemap), tiles, strict=True)):
            if tile == right[index]:
                continue
            does = f"looks at index {right.index(tile)}" if tile in right else f"gives {show(tile)}"
            with planned(plans.tilemap.looked_up, game, tilemap, column, row):
                fail(
                    f"In a map {tilemap.width} wide and {tilemap.height} high, "
                    f"column {column} of row {row} is at index {index}, but your code "
                    f"{'looks past the end of the list' if tile == OUTSIDE else does}.",
                    index_mistake(found),
                    map_pictures(game),
                )


@check(2, needs=[test_index], after=[test_tiles, test_size], at="Tilemap")
def test_rest_of_class(game: Game) -> None:
    """The rest of the Tilemap class still works"""
    places = [*centres(SMALL), (-1, -500), (64, 64), (63.9, 63.9), (900, 70), (10, 900)]
    [seen] = game.tilemap.look_up([(SMALL, places)])
    tiles = [SMALL.tile_at(*place) for place in places]
    solid = [tile not in OPEN_TILES for tile in tiles]
    spawn = as_pair(seen.spawn, "spawn", "Point2d")
    for method, holds, job in [
        ("get_tile", seen.tiles == tiles, "gives the nearest tile for a place outside the map"),
        ("is_solid", seen.solid == solid, "tells solid tiles from open ones"),
        ("__init__", near(spawn, SMALL.spawn), "finds the spawn"),
    ]:
        expect(holds, f"{method} no longer {job}.", "given-changed", f"Tilemap.{method}")
    nudged, drawn = (game.tilemap.draw(ISLAND, view) for view in (NUDGED, VIEW))
    if not scrolls(drawn, nudged):
        job = "scrolls the map with the camera" if drawn.calls else "draws the map's pictures"
        fail(f"render no longer {job}.", "given-changed", map_pictures(game), "Tilemap.render")


OWN_WORK = [test_tiles, test_size, test_index, test_rest_of_class]


@check(3, 2, needs=[test_loads], after=OWN_WORK, at=RENDER, wiring=True, plan=map_drawn)
def test_in_game(game: Game) -> None:
    """The game draws the map, behind the player"""
    game.on(MEADOW, WIRED).expect_member("tilemap", "Tilemap")
    island = game.on(ISLAND, WIRED)
    frame = island.draw(VIEW)
    sprites = map_sprites(ISLAND, VIEW) + player_sprites(*VIEW.on_screen)
    pictures = game_pictures(island, VIEW, sprites)

    # The atlas is the learner's to change, so look for what their tilemap draws by itself.
    own = game.tilemap.draw(ISLAND, VIEW).calls
    if not all(call in frame.calls for call in own):
        frame = island.alone().draw(VIEW)  # a camera that moves in render is not this step's slip
    if not own or not frame.when(own[0].name, own[0].picture):
        fail("The game's render does not draw the map.", "map-not-drawn", pictures)
    if not all(call in frame.calls for call in own):
        fail("The game draws the map in the wrong place.", "wrong-camera", pictures)
    tiles = [n for n, call in enumerate(frame.calls) if call in own]
    if tiles[-1] > max(frame.when("copy", "player.png"), default=tiles[-1]):
        fail("The map is drawn over the player.", "map-order", pictures)
    if tiles[0] < max(frame.when("scenery"), default=-1):
        fail("The scenery is drawn over the map.", "map-order", pictures)


@check(
    3, 1, needs=[test_loads], after=[*OWN_WORK, test_in_game], at=INIT, wiring=True, plan=spawned
)
def test_spawn(game: Game) -> None:
    """The player starts at the map's spawn"""
    meadow = game.on(MEADOW, WIRED)
    meadow.expect_member("tilemap", "Tilemap")
    pos = meadow.start
    seen = f"In a map whose spawn is at {show(MEADOW.spawn)}, the player starts at {show(pos)}."
    expect(near(pos, MEADOW.spawn), seen, "not-at-spawn")


@check(3, needs=[test_tiles, test_size, test_in_game], wiring=True)
def test_own_map(game: Game) -> None:
    """Your own map can be read"""
    own = files_in(game.folder)
    for name in game.rehearse().maps:
        if name in own and not is_the_courses(own[name], name):
            expect_readable(game, own[name], name)


@check(3, needs=[test_tiles, test_size, test_in_game], wiring=True)
def test_rehearsal(game: Game) -> None:
    """tilemap.py finds its files and never freezes the game"""
    expect_no_mishap(game, "tilemap.py", "no-resource", "sleeps")


def a_map(dice: Random) -> TileMap:
    """Of a new width. Any tile that the JUMBLED maps lack may mean something to this game."""
    width, height = dice.choice([2, 4, 6]), dice.randint(3, 6)
    tiles = bytes(
        dice.sample(sorted({tile for it in JUMBLED for tile in flat(it)}), width * height)
    )
    return TileMap(tuple(tiles[n : n + width] for n in range(0, len(tiles), width)))


@afresh(test_size, test_tiles, draw=a_map)
def fresh_reading(game: Game, maps: list[TileMap]) -> None:
    for tilemap, reading in zip(maps, game.tilemap.load([it.text for it in maps]), strict=True):
        right = MapReading(flat(tilemap), tilemap.width, tilemap.height)
        expect(reading == right, f"It misreads {described(tilemap)}.")


@afresh(test_index, draw=a_map, cases=3)
def fresh_index(game: Game, maps: list[TileMap]) -> None:
    answers = game.tilemap.look_up([(each, centres(each)) for each in maps])
    for tilemap, answer in zip(maps, answers, strict=True):
        expect(answer.tiles == flat(tilemap), f"get_tile is wrong in {described(tilemap)}.")
