"""The methods of Game, as objectives 4 to 8 fill them in."""

from evidence.worlds import MEADOW
from jumpstart.grading.figures import Point
from jumpstart.grading.game import Game, Scene, View
from jumpstart.grading.observations import INIT, RENDER, UPDATE
from jumpstart.grading.plans import ANYTHING, Plan, Task, a, about, calls, named, never, stores
from jumpstart.rules.tilemap import TILE, TileMap

_VIEW = View(size=(320, 240), pos=(190, 150), camera=(90, 40))
_RESOURCES = {"resources": a("Resources")}
_SEEN = {"renderer": a("Renderer"), "camera": _VIEW.camera}


def player_made(game: Game) -> list[Plan]:
    return [_new(game, *_member("player", "Player", **_RESOURCES))]


def player_drawn(game: Game) -> list[Plan]:
    return [_drawing(game, calls("player.render", **_SEEN).after("scenery.render"))]


def map_drawn(game: Game) -> list[Plan]:
    drawn = calls("tilemap.render", **_SEEN).after("scenery.render").before("player.render")
    return [_new(game, *_member("tilemap", "Tilemap", **_RESOURCES)), _drawing(game, drawn)]


def spawned(game: Game) -> list[Plan]:
    restart = calls("player.restart", spawn=MEADOW.spawn).here_too().after("Player")
    return [_new(game, *_member("tilemap", "Tilemap", **_RESOURCES), restart)]


def player_moved(scene: Scene, spawn: Point, restarts: bool) -> list[Plan]:
    """The last update of the `scene`."""
    game = {"player": a("Player"), "controller": a("Controller"), "tilemap": a("Tilemap")}
    asks = calls("must_restart", tilemap=a("Tilemap"), pos=a("Point2d"), controller=a("Controller"))
    tasks = [
        asks.if_written(),
        calls("restart", spawn=spawn).here_too().when(restarts),
        calls("update_player", **game).after("restart"),
    ]
    return [Plan(UPDATE, lambda: scene.alone().history, tasks)]


def camera_moved(scene: Scene, tilemap: TileMap, pos: Point, view: Point) -> list[Plan]:
    world = tilemap.width * TILE, tilemap.height * TILE
    moves = calls(
        "move_camera", camera=a("Point2d"), focus=(*map(about, pos),), view=view, world=world
    )
    tasks = [moves, stores("self.camera").when(False)]
    return [Plan(UPDATE, lambda: scene.alone().history, tasks)]


def stopwatch_made(game: Game) -> list[Plan]:
    return [_new(game, *_member("stopwatch", "Stopwatch"))]


def run_timed(scene: Scene, tile: int | None) -> list[Plan]:
    """The last update of the `scene`, on this tile. With none, it is a restart."""
    tasks = [
        never("Stopwatch|stopwatch.start|stopwatch.stop|stopwatch.step"),
        calls("stopwatch.reset").when(tile is None),
        calls("time_tile", stopwatch=a("Stopwatch"), tile=ANYTHING if tile is None else tile),
    ]
    return [Plan(UPDATE, lambda: scene.alone().history, tasks)]


def time_shown(game: Game) -> list[Plan]:
    handed = _RESOURCES | {"format_time": named("format_time"), "updates_per_second": 50}
    drawn = calls("scoreboard.render", renderer=a("Renderer"), stopwatch=a("Stopwatch"))
    made = _new(game, *_member("scoreboard", "Scoreboard", **handed))
    return [made, _drawing(game, drawn.after("tilemap.render|scenery.render"))]


def _member(name: str, kind: str, **arguments: object) -> list[Task]:
    return [calls(kind, **arguments), stores(f"self.{name}", a(kind), kind)]


def _new(game: Game, *tasks: Task) -> Plan:
    return Plan(INIT, lambda: game.on(MEADOW).start, tasks)


def _drawing(game: Game, *tasks: Task) -> Plan:
    return Plan(RENDER, lambda: game.on(MEADOW).draw(_VIEW), tasks)
