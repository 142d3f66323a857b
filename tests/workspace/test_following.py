"""play follows its map file."""

from jumpstart.files import write_atomically
from jumpstart.workspace.launch import LiveMap
from kits.learner import append, run

EDITOR = """
import pathlib

def editing(update=Game.update, saves=[b"0,0,0,0\\r\\n0,255,0,0\\r\\n1,1,1,1", b"255 1\\n1 1"]):
    seen = []

    def watched(game, controller):
        if game.tilemap.width not in seen:
            seen.append(game.tilemap.width)
            print("width", game.tilemap.width, "x", game.player.pos.x)
            if not saves:
                raise SystemExit
            game.player.pos.x += 10
            pathlib.Path("mine.map").write_bytes(saves.pop(0))
        update(game, controller)

    Game.update = watched

editing()
main()
"""


def test_the_player_stays_put_unless_the_place_is_filled(game_at, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_RENDER_DRIVER", "software")
    folder = game_at(8)
    script = folder / "game.py"
    script.write_bytes(script.read_bytes().partition(b"if __name__")[0])
    append(script, EDITOR)
    (folder / "mine.map").write_bytes(b"0 0 0\n0 255 0\n1 1 1\n")
    ran = run("play", "--dir", folder, "--map", folder / "mine.map")
    places = [line for line in ran.out.replace("Reloaded mine.map.\n", "").split("\n") if line]
    assert places == ["width 3 x 96.0", "width 4 x 106.0", "width 2 x 32.0"]


def test_a_broken_save_is_explained_once_and_the_old_map_stays(tmp_path):
    source = tmp_path / "mine.map"
    source.write_bytes(b"0;1")
    live = LiveMap(source)
    copy = live.copy_into(tmp_path / "clean")
    source.write_bytes(b"0 1\n0 x")
    first, second, third = live.poll(), live.poll(), live.poll()
    assert (first, third, copy.read_bytes()) == ("", "", b"0 1\n")
    assert "line 2, column 3" in second
    source.write_bytes("2,3".encode("utf-16"))
    assert live.poll() + live.poll() == "Reloaded mine.map.\n"
    assert copy.read_bytes() == b"2 3\n"


def test_the_givens_never_reload_a_map_by_themselves(solved, sdl, tmp_path, monkeypatch):
    path = tmp_path / "mine.map"
    path.write_bytes(b"255\n1")
    monkeypatch.setenv("JUMPSTART_MAP", str(path))
    monkeypatch.setenv("JUMPSTART_RELOAD", "1")
    game = solved.game.Game(solved.resources.load_resources())
    write_atomically(path, b"255 0\n1 1")
    solved.pacing.FrameClock().tick()
    assert game.tilemap.width == 1
