"""What a game of the learner's own design may need before a check can see it fairly.

The source is read only to skip tries that could change nothing: the verdict is always that of a
whole check, run on the real code.
"""

import ast
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from jumpstart.course import paths
from jumpstart.course.objectives import GAME, core_objectives
from jumpstart.rules.tilemap import OPEN_TILES
from jumpstart.workspace.source import Source, source_in, sources_in

_TAUGHT_TESTS = re.compile(
    r"True|__name__ .*|must_restart\(.*\)|controller.has_input\(Input.QUIT\)"
)
_TAUGHT_NAMES = {"Game", "__init__", "update", "render", "main"}
_SMALL_NUMBER = re.compile(r"(?<![\w.])[0-9]{1,3}(?![\w.])")
_FEWEST_TILE = 3
"""Lower numbers are in every program."""


def may_have_an_opening(folder: Path) -> bool:
    """Whether game.py decides, repeats, defines or imports anything that no lesson asks for."""
    game = source_in(folder, GAME)
    others = {each.name for each in sources_in(folder)} - {it.module for it in core_objectives()}
    imported = {f"{name}.py" for name in game.imports}
    has_package = any((folder / name).is_dir() for name in game.imports - {"given"})
    return has_package or bool(others & imported) or any(map(_is_own_idea, ast.walk(game.tree)))


def may_hold_play_back(folder: Path) -> bool:
    """The same, for a game that has got as far as physics."""
    return "physics" in source_in(folder, GAME).imports and may_have_an_opening(folder)


def _is_own_idea(node: ast.AST) -> bool:
    if isinstance(node, ast.If | ast.While | ast.IfExp):
        return not _TAUGHT_TESTS.fullmatch(ast.unparse(node.test))
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name not in _TAUGHT_NAMES
    return isinstance(node, ast.For | ast.Match | ast.Try)


def plain_ground(folder: Path, map_text: str) -> dict[str, str]:
    """For each solid tile that may be spikes or ice to this game, one that its code never names."""
    solid = set(map(int, set(map_text.split()))) - set(OPEN_TILES)
    suspects = {tile for tile in solid if tile >= _FEWEST_TILE}
    sources = list(sources_in(folder)) if suspects else []
    suspects &= {number for source in sources for number in _numbers_added(source)}
    if not suspects:
        return {}
    named = {number for source in sources for number in _numbers_named(source)}
    plain = [tile for tile in (*sorted(solid), *range(1, 64)) if tile not in {*named, *OPEN_TILES}]
    special = sorted(suspects & named)
    return {str(tile): str(plain[0]) for tile in special if plain}


def _numbers_added(source: Source) -> set[int]:
    """The small whole numbers that its code has more often than the starter's."""
    return set(map(int, _small_numbers(source) - _starters_numbers(source.name)))


def _small_numbers(source: Source) -> Counter[str]:
    return Counter(_SMALL_NUMBER.findall(re.sub("#.*", "", source.text)))


@lru_cache
def _starters_numbers(module: str) -> Counter[str]:
    return _small_numbers(source_in(paths.STARTER, module))


def _numbers_named(source: Source) -> set[int]:
    """The whole numbers that are compared with, or kept in a constant or a table."""
    holders = [
        node
        for node in ast.walk(source.tree)
        if isinstance(node, ast.Compare | ast.MatchValue | ast.Dict)
        or (isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "").isupper())
    ]
    values = [each for node in holders for each in ast.iter_child_nodes(node)]
    values += [each for node in values for each in getattr(node, "elts", ())]
    return {it.value for it in values if isinstance(it, ast.Constant) and type(it.value) is int}
