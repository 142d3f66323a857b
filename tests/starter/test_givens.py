import os
import subprocess
import sys
import time
import venv

import pytest
from PIL import Image, ImageChops, ImageStat

from jumpstart.course import paths


def key(sdl, name, down):
    event = sdl.SDL_Event()
    event.type = sdl.SDL_KEYDOWN if down else sdl.SDL_KEYUP
    event.key.keysym.sym = sdl.SDL_GetKeyFromName(name.encode())
    sdl.SDL_PushEvent(event)


@pytest.fixture
def controller(solved, sdl):
    return solved.controller.Controller(gamepad=None)


def test_points_and_vectors(solved):
    point, vector = solved.basic2d.Point2d, solved.basic2d.Vector2d
    assert point(5, 7) - point(1, 2) == vector(4, 5)
    assert point(5, 7) + 2 * vector(1, 2) - vector(1, 1) == point(6, 10)
    assert -vector(1, 2) + vector(3, 3) == vector(2, 1)
    assert tuple(point(1, 2)) == (1, 2)


def test_left_and_right_cancel_and_two_keys_for_one_way_overlap(sdl, controller):
    seen = []
    for name, down in ("A", True), ("Right", True), ("D", True), ("A", False), ("Right", False):
        key(sdl, name, down)
        controller.handle_input()
        seen.append(controller.direction)
    assert seen == [-1, 0, 0, 1, 1]


def test_a_tap_waits_for_a_frame_that_has_an_update(solved, sdl, controller):
    kinds = solved.controller.Input
    key(sdl, "Space", True)
    key(sdl, "Space", False)
    for _ in range(3):
        controller.handle_input()
        assert not controller.has_input(kinds.QUIT)
    assert controller.has_input(kinds.JUMP)
    controller.handle_input()
    assert not controller.has_input(kinds.JUMP)


def test_controllers_keep_their_own_keys(solved, sdl, controller):
    other = solved.controller.Controller({sdl.SDLK_j: solved.controller.Input.LEFT}, gamepad=None)
    key(sdl, "J", True)
    key(sdl, "D", True)
    controller.handle_input()
    assert (controller.direction, other.direction) == (1, 0)
    other.handle_input()
    assert (controller.direction, other.direction) == (1, -1)


def test_a_gamepad_steers_jumps_and_lets_go_when_unplugged(solved, sdl):
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    sdl.ext.init(controller=True)
    pads = sum(map(sdl.SDL_IsGameController, range(sdl.SDL_NumJoysticks())))
    controller = solved.controller.Controller(gamepad=pads)
    controller.handle_input()
    index = sdl.SDL_JoystickAttachVirtual(sdl.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
    stick = sdl.SDL_JoystickOpen(index)
    controller.handle_input()

    sdl.SDL_JoystickSetVirtualAxis(stick, 0, -30000)
    sdl.SDL_JoystickSetVirtualButton(stick, 0, 1)
    controller.handle_input()
    assert (controller.direction, controller.has_input(solved.controller.Input.JUMP)) == (-1, True)
    sdl.SDL_JoystickDetachVirtual(index)
    controller.handle_input()
    assert (controller.direction, controller.has_input(solved.controller.Input.JUMP)) == (0, False)


def test_a_loop_that_ignores_quit_can_still_be_closed(sdl, controller, capsys):
    for _ in range(3):
        sdl.SDL_PushEvent(sdl.SDL_Event(type=sdl.SDL_QUIT))
    with pytest.raises(SystemExit):
        controller.handle_input()
    assert "did not end on QUIT" in capsys.readouterr().err


def test_the_frame_clock_rests_and_caps_the_lag(solved, sdl, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(time, "sleep", lambda seconds: now.__setitem__(0, now[0] + seconds))
    clock = solved.pacing.FrameClock()
    assert clock.tick() == pytest.approx(1 / 60)
    now[0] += 600
    assert clock.tick() == 0.25


@pytest.mark.parametrize("view", [(200, 150), (1280, 720), (3840, 2160)])
def test_the_first_view_shows_the_spawn(solved, view):
    tall = type(
        "Game", (), {"tilemap": type("Map", (), {"spawn": (9000, 700), "size": (9900, 900)})}
    )
    for game, (x, y) in (object(), (170, 500)), (tall, (9000, 700)):
        camera = solved.view.first_view(game, view)
        assert 0 < x - camera.x < view[0]
        assert 0 < y - camera.y < view[1]


def drawn_player(solved, sdl):
    surface = sdl.SDL_CreateRGBSurfaceWithFormat(0, 160, 160, 32, sdl.SDL_PIXELFORMAT_RGBA32)
    renderer = sdl.ext.Renderer(surface)
    renderer.clear((110, 132, 174))
    player = solved.player.Player(solved.resources.load_resources())
    player.render(renderer, solved.basic2d.Point2d(90, 420))
    renderer.present()
    pixels = sdl.ext.pixelaccess.ctypes.string_at(surface.contents.pixels, 160 * 160 * 4)
    return Image.frombytes("RGBA", (160, 160), pixels).convert("RGB")


@pytest.mark.parametrize("width", [512, 768, 2048])
def test_a_large_skin_draws_like_a_small_one(solved, sdl, tmp_path, monkeypatch, width):
    small = drawn_player(solved, sdl)
    with Image.open(paths.RESOURCES / "player.png") as sheet:
        sheet.resize((width, width // 2), Image.Resampling.NEAREST).save(tmp_path / "large.png")
    monkeypatch.setenv("JUMPSTART_SKIN", str(tmp_path / "large.png"))
    assert len(small.getcolors(1 << 16)) > 10
    assert max(ImageStat.Stat(ImageChops.difference(small, drawn_player(solved, sdl))).mean) < 1


def test_ground_beyond_the_map_is_drawn_plain(solved, sdl, monkeypatch, tmp_path):
    (tmp_path / "step.map").write_text("0 0\n17 5\n", encoding="utf-8")
    monkeypatch.setenv("JUMPSTART_MAP", str(tmp_path / "step.map"))
    drawn = {}

    def copy(renderer, texture, source, place):
        drawn[place.x // 64, place.y // 64] = source.y // 64 * 16 + source.x // 64

    monkeypatch.setattr(sdl.render, "SDL_RenderCopy", copy)
    renderer = sdl.ext.Renderer(sdl.SDL_CreateRGBSurface(0, 192, 192, 32, 0, 0, 0, 0))
    tilemap = solved.tilemap.Tilemap(solved.resources.load_resources())
    tilemap.render(renderer, solved.basic2d.Point2d(0, 0))
    assert drawn == {(0, 1): 17, (1, 1): 5, (2, 1): 16, (0, 2): 1, (1, 2): 1, (2, 2): 1}


def run_game(folder, python=sys.executable, **env):
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("SDL_")}
    command = [python, folder / "game.py"]
    run = subprocess.run(command, capture_output=True, text=True, env=kept | env, timeout=60)
    assert "Traceback" not in run.stdout + run.stderr
    return run.returncode, run.stdout + run.stderr


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("grass.png", lambda path: path.unlink(), "There is no grass.png"),
        ("grass.png", lambda path: path.write_bytes(b"\x89PNG oops"), "is damaged"),
        ("player.png", lambda path: Image.new("RGBA", (90, 90)).save(path), "90 by 90 pixels"),
    ],
)
def test_a_bad_picture_gets_one_message(game_at, name, spoil, message):
    folder = game_at(8)
    spoil(folder / "resources" / name)
    code, said = run_game(folder, SDL_VIDEODRIVER="dummy")
    assert code == 2
    assert message in said


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_explained(game_at, tmp_path):
    code, said = run_game(game_at(8), XDG_RUNTIME_DIR=str(tmp_path))
    assert code == 2
    assert "no display" in said


def test_a_python_without_sdl_hands_over_or_says_what_to_do(game_at, tmp_path):
    venv.create(tmp_path / "bare", symlinks=os.name != "nt")
    bare = tmp_path / "bare" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    folder = game_at(1)
    code, said = run_game(folder, bare)
    assert code == 2
    assert "python start.py play" in said

    (folder / ".jumpstart").mkdir()
    (folder / ".jumpstart" / "python.txt").write_text(sys.executable, encoding="utf-8")
    code, said = run_game(folder, bare, SDL_VIDEODRIVER="dummy")
    assert code == 1
    assert "objective 2, step 1" in said
