"""More improvements in the form of own_games.json, and the means to write others."""

from textwrap import dedent, indent

IMPORTS = "import sdl2.ext\n"
INIT = "        self.camera = first_view(self, WINDOW_SIZE)\n"
UPDATE = "        self.scenery.update()\n"
TIMED = "        time_tile(self.stopwatch, tile)\n"
RENDER = "        self.scenery.render(renderer, self.camera)\n"
DRAWN = "        self.scoreboard.render(renderer, self.stopwatch)\n"
LOADED = "    resources = load_resources()\n"
MADE = "    controller = Controller()\n"
POLLED = "        controller.handle_input()\n"
PRESENTED = "        renderer.present()\n"


def below(line, code, file="game.py", depth=None):
    depth = len(line) - len(line.lstrip()) if depth is None else depth
    added = indent(dedent(code).strip("\n"), " " * depth)
    return {"file": file, "old": line, "new": f"{line}{added}\n"}


def instead(old, new, file="game.py"):
    return {"file": file, "old": old, "new": new}


def game(*edits, **more):
    needs = (
        "import os, threading, time\nfrom pathlib import Path\nfrom given.textbox import Textbox"
    )
    return {"edits": [below(IMPORTS, needs), *edits], **more}


def title(starts="False", first=""):
    """A title screen in Game, until an update in which `starts` is true."""
    return [
        below(INIT, f"self.started = False\nself.text = Textbox(resources)\n{first}"),
        below(UPDATE, f"if not self.started:\n    self.started = {starts}\n    return"),
        below(RENDER, "if not self.started:\n    return self.text.render(renderer, 'FOX', 9, 9)"),
    ]


def title_loop(test, reading="sdl2.ext.get_events()"):
    return below(
        MADE,
        f"""
        waiting = True
        while waiting:
            renderer.clear()
            Textbox(resources).render(renderer, "FOX", 9, 9)
            renderer.present()
            for event in {reading}:
                if event.type == sdl2.SDL_QUIT:
                    return
                if {test}:
                    waiting = False
        """,
    )


def held(key):
    return f"sdl2.SDL_GetKeyboardState(None)[sdl2.SDL_SCANCODE_{key}]"


SPACE = "controller.has_input(Input.JUMP)"
ENTER = "event.type == sdl2.SDL_KEYDOWN and event.key.keysym.sym == sdl2.SDLK_RETURN"
BUTTON = "event.type == sdl2.SDL_MOUSEBUTTONDOWN and 480 < event.button.y < 540"
OWN_KEYS = """
    import enum
    from given.controller import KEYS
    Menu = enum.Enum("Menu", "START PAUSE")
    MY_KEYS = {**KEYS, sdl2.SDLK_RETURN: Menu.START, sdl2.SDLK_p: Menu.PAUSE}
"""
WITH_OWN_KEYS = below(IMPORTS, OWN_KEYS), instead("Controller()", "Controller(MY_KEYS)")
TWO_LEVELS = {"copies": {"resources/level2.map": "resources/default.map"}}
NAMED_LEVEL = (
    instead("Resources)", "Resources, name='default.map')", "tilemap.py"),
    instead('get_path("default.map")', "get_path(name)", "tilemap.py"),
    below(INIT, "self.resources = resources\nself.level = 1; self.text = Textbox(resources)"),
)

OPENINGS = {
    "enter-of-its-own": game(*title("controller.has_input(Menu.START)"), *WITH_OWN_KEYS),
    "key-by-state": game(*title(held("S"))),
    "click-anywhere": game(*title("sdl2.ext.mouse_button_state().left")),
    "button-to-click": game(title_loop(BUTTON)),
    "events-in-main": game(title_loop(ENTER)),
    "started-by-main": game(*title(), below(POLLED, f"if {SPACE}:\n    game.started = True")),
    "countdown-by-updates": game(
        *title("next(self.count) == 150", "self.count = iter(range(999))")
    ),
    "countdown-by-clock": game(*title("time.time() > self.go", "self.go = time.time() + 3")),
    "countdown-by-timer": game(
        *title("self.go.is_set()", "self.go = threading.Event()"),
        below(MADE, "threading.Timer(2, game.go.set).start()"),
    ),
    "countdown-by-sleeping": game(
        below(
            MADE,
            """
            for number in "3", "2", "1", "Go":
                renderer.clear()
                Textbox(resources).render(renderer, number, 9, 9)
                renderer.present()
                time.sleep(0.5)
            """,
        )
    ),
    "title-then-countdown": game(
        title_loop(ENTER), *title("next(self.count) == 100", "self.count = iter(range(999))")
    ),
    "title-with-a-pause-key": game(
        *title(SPACE),
        *WITH_OWN_KEYS,
        below(INIT, "self.paused = self.was_down = False"),
        below(
            UPDATE,
            """
            down = controller.has_input(Menu.PAUSE)
            self.paused ^= down and not self.was_down
            self.was_down = down
            if self.paused:
                return
            """,
        ),
    ),
    "typed-name": game(
        below(LOADED, "name = []"),
        title_loop(f"(event.type == sdl2.SDL_TEXTINPUT and name.append(1)) or (name and {ENTER})"),
    ),
    "title-as-the-game-is-made": game(
        below(
            INIT,
            """
            keys = Controller()
            while not keys.has_input(Input.JUMP):
                keys.handle_input()
                time.sleep(0.02)
            """,
        )
    ),
}

OTHERS = {
    "loading-thread": game(
        below(
            INIT, "slow = threading.Thread(target=time.sleep, args=[4]); slow.start(); slow.join()"
        )
    ),
    "thread-that-never-ends": game(
        below(INIT, "import queue\nthreading.Thread(target=queue.Queue().get).start()")
    ),
    "time-limit-in-a-thread": game(below(INIT, "threading.Timer(60, vars(self).clear).start()")),
    "name-by-every-way": game(
        below(INIT, "self.name = os.getlogin() + os.environ['USERNAME'] + os.environ['USER']")
    ),
    "best-in-app-data": game(
        below(INIT, "self.file = Path(os.environ['APPDATA'], 'Fox', 'best.txt')"),
        below(TIMED, "self.file.parent.mkdir(exist_ok=True)\nself.file.touch()"),
    ),
    "best-on-the-desktop": game(
        below(INIT, "self.file = os.path.expanduser('~/Desktop/best.txt')"),
        below(
            TIMED,
            """
            if tile == 110:
                with open(self.file, "w") as file:
                    file.write(str(self.stopwatch.best))
            elif self.stopwatch.best is None and os.path.exists(self.file) and tile == 78:
                self.record = open(self.file).read()
            """,
        ),
    ),
    "system-font-if-it-is-there": game(
        below(
            INIT,
            """
            font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
            if not os.path.exists(font):
                font = resources.get_path("font.ttf")
            self.font = sdl2.ext.FontTTF(font, 20, (0, 0, 0))
            """,
        )
    ),
    "levels-and-an-ending": game(
        *NAMED_LEVEL,
        below(UPDATE, "if self.level > 2:\n    return"),
        below(
            TIMED,
            """
            if tile == 110:
                self.level += 1
                self.tilemap = Tilemap(self.resources, "level2.map")
                self.player.restart(self.tilemap.spawn)
                self.stopwatch.reset()
            """,
        ),
        below(
            RENDER,
            "if self.level > 2:\n    return self.text.render(renderer, 'You win', 9, 9)",
        ),
        **TWO_LEVELS,
    ),
    "ending-with-the-time": game(
        below(INIT, "self.won = False\nself.text = Textbox(resources)"),
        below(UPDATE, "if self.won and not controller.has_input(Input.RESTART):\n    return"),
        below(TIMED, "self.won = tile == 110"),
        below(
            RENDER,
            """
            if self.won:
                time_taken = format_time(self.stopwatch.last or 0, UPDATES_PER_SECOND)
                return self.text.render(renderer, f"You took {time_taken}", 9, 9)
            """,
        ),
    ),
    "icy-tile": game(
        below(
            "    jump = controller.has_input(Input.JUMP)\n",
            """
            if tilemap.get_tile(Point2d(player.pos.x, player.pos.y + 40)) in (18, 19):
                player.vel.x *= 0.5
            """,
            "physics.py",
        )
    ),
    "shadow-and-hat": game(
        instead(
            "        for source, place, flip in PARTS:\n",
            "        renderer.copy(sheet, (96, 0, 96, 96), (x - 30, y + 28, 60, 10))\n"
            "        for source, place, flip in PARTS:\n",
            "player.py",
        ),
        below(DRAWN, "renderer.fill((0, 0, 90, 20), sdl2.ext.Color(0, 0, 0))"),
    ),
    "minimap": game(
        below(
            DRAWN,
            """
            from given.basic2d import Point2d
            self.player.render(renderer, Point2d(self.player.pos.x - 60, self.player.pos.y - 60))
            self.tilemap.render(renderer, Point2d(-900, -600))
            """,
        )
    ),
    "trail-of-ghosts": game(
        instead(
            "        self.player.render(",
            "        behind = type(self.camera)(self.camera.x + 20, self.camera.y)\n"
            "        self.player.render(renderer, behind)\n        self.player.render(",
        )
    ),
    "title-and-a-painter-of-its-own": game(
        *title(SPACE),
        instead(
            "self.player.render(renderer, self.camera)",
            "Player.paint(self.player, renderer, self.camera)",
        ),
        instead(
            "    def render(",
            "    def render(self, *args):\n        self.paint(*args)\n\n    def paint(",
            "player.py",
        ),
    ),
    "named-player": game(
        instead("resources: sdl2.ext.Resources)", "resources: sdl2.ext.Resources, name)"),
        instead("Game(resources)", "Game(resources, 'fox')"),
        below(INIT, "self.title = name.title() if name else ''"),
    ),
    "frame-counter-in-the-title-bar": game(
        below(PRESENTED, "window.title = f'Fox at {game.player.pos.x:.0f}'")
    ),
}

MORE = OPENINGS | OTHERS
