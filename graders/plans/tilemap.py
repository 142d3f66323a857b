"""Objective 5."""

from functools import partial

from jumpstart.grading.game import Game
from jumpstart.grading.plans import Like, Plan, calls, one_of, returns, stores, whole
from jumpstart.rules.tilemap import TILE, TileMap


def read(game: Game, text: str) -> list[Plan]:
    lines = text.replace("\r", "").splitlines(keepends=True)
    rows = [line.split() for line in lines if line.strip()]
    tiles = [whole(int(word)) for row in rows for word in row]
    width, height = whole(len(rows[0])), whole(len(rows))
    path = Like("the path that it was given", lambda it: str(it.data).endswith("0.map"))
    tasks = [
        calls("open", file=path).if_written(),
        *(calls("tiles.append", tile=tile).if_written() for tile in tiles),
        stores("width", width, "width", len(rows)).if_written(),
        stores("height", height, "height", len(rows)).if_written(),
        returns((tiles, width, height)),
    ]
    numbers = [[whole(int(word)) for word in row] for row in rows]
    values = {
        "line": one_of(*lines, *map(str.strip, lines), *(it.rstrip("\n") for it in lines)),
        "words": one_of(*rows, []),
        "word": one_of(*(word for row in rows for word in row)),
        "lines": one_of(lines, [it.rstrip("\n") for it in lines], text.split("\n")),
        "row numbers": one_of(*numbers, *rows, []),
        "tile number": one_of(*tiles, *(word for row in rows for word in row)),
        "width": one_of(width, 0),
        "height": one_of(*map(whole, range(1, len(rows) + 1)), 0),
        "text": text.replace("\r", ""),
    }
    return [Plan("load_tile_map", lambda: game.tilemap.load([text]), tasks, values)]


def looked_up(game: Game, tilemap: TileMap, column: int, row: int) -> list[Plan]:
    place = (column + 0.5) * TILE, (row + 0.5) * TILE
    skipped = row * tilemap.width
    tasks = [
        stores("index", whole(skipped + column), "index").if_written(),
        returns(tilemap.cell(column, row)),
    ]
    values = {"row": whole(row), "column": whole(column), "skipped": whole(skipped)}
    values["index"] = whole(skipped + column)
    again = partial(game.tilemap.look_up, [(tilemap, [place])])
    return [Plan("Tilemap.get_tile", again, tasks, values)]
