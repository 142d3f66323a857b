"""The whole game: it turns keys into triggers, and asks your state machine where they lead."""

from enum import Enum

import sdl2.ext

from given.controller import Controller
from given.quests.invaders.battle import Battle, Phase
from given.quests.invaders.controls import KEYS, Action, MouseController
from given.quests.invaders.drawing import Painter
from given.quests.invaders.menu import Menu
from given.quests.invaders.rules import Rules, answered
from given.quests.invaders.screens import Screen, Trigger
from given.quests.presses import Presses
from given.sound import Sounds

ENDINGS = {Phase.LOST: Trigger.LOSE, Phase.WON: Trigger.WIN}
# For this many steps the fire key chooses nothing, or a last shot would skip the result.
COOL_OFF = 50


class Arcade:
    sky = (10, 8, 30)
    keys = KEYS

    def __init__(self, resources: sdl2.ext.Resources, rules: Rules) -> None:
        self.rules = rules
        self.sounds = Sounds(resources)
        self.painter = Painter(resources, rules.glyph_rect)
        self.presses = Presses(*Action)
        self.screen = Screen.MENU
        self.menu = Menu(self.screen)
        self.battle = Battle(rules, self.sounds.play)
        self.best = 0
        self.steps_here = 0
        self.wants_to_quit = False

    @property
    def won(self) -> bool:
        return self.battle.phase is Phase.WON

    def update(self, controller: Controller) -> None:
        """One step of 20 milliseconds."""
        self.steps_here += 1
        pressed = self.presses.fresh(controller)
        pointing = controller.take_pointing() if isinstance(controller, MouseController) else None
        if self.battle.phase in ENDINGS and self.steps_here < COOL_OFF:
            pressed.discard(Action.FIRE)
        trigger = self.menu.update(pressed, pointing) or self._shortcut(pressed)
        if trigger is None and self.screen is Screen.PLAYING:
            self.battle.update(controller.direction, controller.has_input(Action.FIRE))
            self.best = max(self.best, self.battle.score)
            trigger = ENDINGS.get(self.battle.phase)
        if trigger is Trigger.BACK and self.screen is Screen.MENU:
            self.wants_to_quit = True
        elif trigger:
            self._follow(trigger)

    def render(self, renderer: sdl2.ext.Renderer) -> None:
        self.painter.begin(renderer)
        if self.screen is Screen.MENU:
            self.painter.title_page(self.steps_here)
        else:
            self.painter.battle(self.battle)
            self.painter.notice(self.screen, self.battle)
        self.painter.scores(self.battle.score, self.best)
        self.painter.menu(self.menu)

    def _shortcut(self, pressed: set[Enum]) -> Trigger | None:
        if Action.BACK in pressed:
            return Trigger.PAUSE if self.screen is Screen.PLAYING else Trigger.BACK
        return Trigger.PAUSE if Action.PAUSE in pressed else None

    def _follow(self, trigger: Trigger) -> None:
        screen = answered(self.rules.next_screen(self.screen, trigger), "next_screen")
        if screen is Screen.PLAYING and trigger is not Trigger.PAUSE:
            self.battle = Battle(self.rules, self.sounds.play)
        if screen is not self.screen:
            self.screen, self.menu, self.steps_here = screen, Menu(screen), 0
            self.sounds.music("theme" if screen is Screen.PLAYING else None)
            self.sounds.play("lose" if trigger is Trigger.LOSE else "select")
