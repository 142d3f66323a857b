"""Which of a folder's files are the game: its reached code, and whatever that code can name.

A name may be computed, such as f"level{n}.map", or stand in a file of data. A file that nothing
can name stays at home, and so does one that the game saves and can do without.
"""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from jumpstart.files.text import decode
from jumpstart.web.program import Program, Site, called
from jumpstart.web.uses import Use
from jumpstart.web.values import ANY, Values, matcher
from jumpstart.workspace.contents import MANIFEST

PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp")
SOUNDS = (".wav", ".ogg", ".mp3", ".flac")
FONTS = (".ttf", ".otf", ".ttc")
MAPS = (".map", ".things")
_ASSETS = (*PICTURES, *SOUNDS, *FONTS, *MAPS)

_RESOURCES = "resources/"
_QUESTS = "resources/quests/"
# Only its very name brings one of these along.
_RECORDS = re.compile(
    rf"(runs|feedback)/.*|.*\.(zip|html?|py|run\.json)|{re.escape(MANIFEST)}", re.I
)
_BUILDERS = (ast.Constant, ast.JoinedStr, ast.BinOp, ast.Call)
_WORD = re.compile(r"[\w./\\-]+")
_PHRASE = re.compile(r"[\w./\\-][\w./\\ -]*")
_LARGEST_INDEX = 1024**2


@dataclass(frozen=True)
class Cargo:
    names: frozenset[str]
    saved: frozenset[str]
    """Files that the game writes, and that seem to be of no use to somebody else."""
    folders: frozenset[str]
    """Those that the code names, which it may expect to save in."""


def choose(
    files: Mapping[str, Path],
    folders: Iterable[str],
    program: Program,
    values: Values,
    uses: Sequence[Use],
) -> Cargo:
    own = set(_texts(program, values, of_givens=False))
    # The givens work on whatever name they are handed, so their computed ones say nothing new.
    given = {it for it in _texts(program, values, of_givens=True) if ANY not in it}
    shelf = _Shelf(files, program, own, _quests_loaded(program, values))
    names = set(program.modules) | shelf.of_quests()
    for text in own:
        names |= shelf.named(text)
    for text in given:
        names |= shelf.exactly(text) | {it for it in shelf.named(text) if _suffix(it) in SOUNDS}
    for use in uses:
        if use.kind == "lists":
            names |= shelf.listed(use.path)
    for kinds in _kinds_gone_through(program):
        names |= {it for it in shelf.resources if kinds is None or _suffix(it) in kinds}

    saved = _saved(shelf, uses)
    names = _with_what_they_name(names - saved, shelf) - saved
    if "given/things.py" in program.modules:
        names |= {f"{it[:-4]}.things" for it in names if it.endswith(".map")} & files.keys()
    named_folders = (it for it in folders if shelf.words.issuperset(it.split("/")))
    return Cargo(frozenset(names), frozenset(saved), frozenset(named_folders))


class _Shelf:
    """The files, and which of them a text may mean."""

    def __init__(
        self, files: Mapping[str, Path], program: Program, texts: set[str], quests: set[str]
    ) -> None:
        self.files, self._quests = files, quests - {ANY}
        self.words = {word for text in texts for word in _segments(text)}
        self._endings = {*SOUNDS, *texts.intersection(_ASSETS)}
        self._homes = {posixpath.dirname(name) for name in program.modules}
        self.resources = [name for name in files if self._is_a_resource(name)]
        quests_own = {posixpath.basename(name) for name in self.of_quests()}
        self._replaced = {
            name
            for name in self.resources
            if posixpath.basename(name) in quests_own and not name.startswith(_QUESTS)
            if len(quests) == 1
        }
        self._by_stem: dict[str, list[str]] = {}
        for name in files:
            self._by_stem.setdefault(PurePosixPath(name).stem, []).append(name)

    def of_quests(self) -> set[str]:
        """A quest's folder of resources is all its own."""
        tops = tuple(f"{_QUESTS}{quest}/" for quest in self._quests)
        return {it for it in self.resources if it.startswith(tops) and not _RECORDS.fullmatch(it)}

    def named(self, text: str) -> set[str]:
        """Also a file that it names without an ending which `Sounds`, or the code, puts on."""
        *above, last = _segments(text) or [""]
        if ANY not in last:
            alike = (it for it in self._by_stem.get(last, ()) if _suffix(it) in self._endings)
            return self.exactly(text) | {it for it in alike if self._is_under(it, above)}
        if not last.startswith(ANY) and "." not in last and len(last) > 2:
            sounds = (it for ending in SOUNDS for it in self._fitting(above, last + ending))
            return {*sounds, *self._fitting(above, last)}
        if last == ANY:  # a file of a folder. All of the resources would be saying too little
            return self._fitting(above, last) if above and above != ["resources"] else set()
        return self._fitting(above, last) if re.search(r"\.[A-Za-z]\w*$", last) else set()

    def exactly(self, text: str) -> set[str]:
        *above, last = _segments(text) or [""]
        if ANY in last:
            return self._fitting(above, last) if last.strip(ANY + ".") else set()
        alike = self._by_stem.get(PurePosixPath(last).stem, ())
        return {it for it in alike if posixpath.basename(it) == last and self._is_under(it, above)}

    def listed(self, text: str) -> set[str]:
        """What is in a folder, and in the folders inside it."""
        *above, last = _segments(text) or [""]
        deeper = (self._fitting([*above, *[ANY] * depth], last) for depth in range(1, 4) if above)
        found = self._fitting(above, last).union(*deeper)
        is_known = bool(above) or last != ANY
        return {it for it in found if is_known or _suffix(it) in _ASSETS}

    def _fitting(self, above: list[str], last: str) -> set[str]:
        """With only an ending to go by, notes that lie beside the code do not count."""
        fits = matcher(last).fullmatch
        is_vague = not above and not last.rpartition(".")[0].strip(ANY)
        return {
            name
            for name in self.files
            if fits(posixpath.basename(name))
            and not _RECORDS.fullmatch(name)
            and self._is_under(name, above)
            and not (is_vague and "/" not in name and _suffix(name) in (".txt", ".md", ""))
        }

    def _is_under(self, name: str, above: list[str]) -> bool:
        """Whether its folder ends as the path does, and begins where the game might look."""
        folders = name.split("/")[:-1]
        top, tail = folders[: len(folders) - len(above)], folders[len(folders) - len(above) :]
        if len(above) > len(folders) or not all(
            matcher(wanted).fullmatch(it) for wanted, it in zip(above, tail, strict=True)
        ):
            return False
        if name in self._replaced and not above:
            return False
        if name.startswith(_QUESTS) and not self._is_a_resource(name):
            return bool(above) and ANY not in above[-1] and above[-1] != "resources"
        return "/".join(top) in self._homes or top[:1] == ["resources"] or self.words >= set(top)

    def _is_a_resource(self, name: str) -> bool:
        """Whether `load_resources` offers it to this game."""
        if not name.startswith(_QUESTS):
            return name.startswith(_RESOURCES)
        quest, inside, _ = name.removeprefix(_QUESTS).partition("/")
        return quest in self._quests if inside else bool(self._quests)


def _texts(program: Program, values: Values, of_givens: bool) -> Iterator[str]:
    """Every text that the code spells out or puts together."""
    for site in program.sites:
        is_wanted = site.scope.is_given == of_givens and not _is_a_piece(site)
        if is_wanted and isinstance(site.node, _BUILDERS):
            yield from values.texts(site.node, site.scope)


def _is_a_piece(site: Site) -> bool:
    """Such as the `"level" + str(n)` that has yet to get its ending."""
    return isinstance(site.node, ast.BinOp) and isinstance(site.parent, ast.BinOp)


def _segments(text: str) -> list[str]:
    """A path's parts, from the first that says anything."""
    parts = [it for it in text.replace("\\", "/").split("/") if it not in ("", ".", "..")]
    while len(parts) > 1 and parts[0] == ANY:
        del parts[0]
    return parts


def _suffix(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def _quests_loaded(program: Program, values: Values) -> set[str]:
    """What `load_resources` is asked for. Nothing, or who knows what, is ANY."""
    quests: set[str] = set()
    for site in program.sites:
        if isinstance(call := site.node, ast.Call) and called(call) == "load_resources":
            arguments = [*call.args, *(each.value for each in call.keywords)]
            quests |= values.texts(arguments[0], site.scope) if arguments else {ANY}
    return quests


def _kinds_gone_through(program: Program) -> Iterator[tuple[str, ...] | None]:
    """`sounds.names()` may lead to any sound, and `resources.files` to any resource at all."""
    for site in program.sites:
        match site.node, site.parent:
            case _ if site.scope.is_given:
                pass
            case ast.Attribute(attr="names"), ast.Call(args=[]):
                yield SOUNDS
            case ast.Attribute(attr="files", value=holder), parent:
                if "resources" in ast.unparse(holder) and not isinstance(parent, ast.Compare):
                    yield None


def _saved(shelf: _Shelf, uses: Sequence[Use]) -> set[str]:
    """What the game writes, unless some line reads it with no thought that it may be missing."""

    def met(*kinds: str) -> Iterator[tuple[Use, str]]:
        return ((it, name) for it in uses if it.kind in kinds for name in shelf.exactly(it.path))

    written = {name for _, name in met("writes") if _suffix(name) not in (".py", *MAPS)}
    counted_on = {name for use, name in met("reads") if not use.site.copes_with(FileNotFoundError)}
    return written - (counted_on - {name for _, name in met("asks")})


def _with_what_they_name(names: set[str], shelf: _Shelf) -> set[str]:
    """A file such as levels.json may name maps and pictures in its turn."""
    found, waiting = set(names), list(names)
    while waiting:
        name = waiting.pop()
        path = shelf.files[name]
        if _suffix(name) in (".py", *_ASSETS) or path.stat().st_size > _LARGEST_INDEX:
            continue
        text = decode(path.read_bytes())[0]
        for word in {*_WORD.findall(text), *map(str.strip, _PHRASE.findall(text))}:
            more = {it for it in shelf.named(word) - found if not _RECORDS.fullmatch(it)}
            found |= more
            waiting += more
    return found
