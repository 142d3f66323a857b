"""One HTML page that holds Pyodide, the stand-in for sdl2 and a game."""

import base64
import gzip
import io
import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from jumpstart.display.pages import environment

BROWSER = Path(__file__).with_name("browser")
STAND_IN = BROWSER / "sdl2"
RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
"""The files of Pyodide's npm package that go into a page. Its package.json gives the version."""

_PIECE = 3 * 2**17
"""The loading bar moves on after this many bytes."""
_MOST_EXACT_PIXELS = 256 * 256


def page_html(runtime: Path, files: Mapping[str, bytes], entry: str, title: str) -> str:
    """The page that plays `entry`, such as "game.py", with the game's folder as its own.

    `runtime` is Pyodide's npm package, unpacked. The names in `files` are relative, with forward
    slashes, and one that ends in a slash is an empty folder. Where a browser has no JSPI, the page
    finds the Game or the quest's scene by itself.
    """
    if entry not in files:
        raise ValueError(f"{entry} is not among the game's files.")
    library = {
        path.relative_to(BROWSER).as_posix(): path.read_bytes()
        for path in sorted(STAND_IN.rglob("*.py"))
    }
    bundles = {"library": library, "game": files, "pixels": dict(_exact_pixels(files))}
    parts = {name: (runtime / name).read_bytes() for name in RUNTIME_FILES}
    parts |= {name: b"".join(bundle.values()) for name, bundle in bundles.items()}
    listing = {
        name: [(file, len(content)) for file, content in bundle.items()]
        for name, bundle in bundles.items()
    }
    template = environment(BROWSER / "templates").get_template("game.html")
    return template.render(
        title=title,
        version=json.loads((runtime / "package.json").read_bytes())["version"],
        contents={"title": title, "entry": entry, "files": listing},
        pieces=[(name, piece) for name, content in parts.items() for piece in _pieces(content)],
    )


@lru_cache(maxsize=16)  # a gallery has the same runtime in every page
def _pieces(content: bytes) -> list[str]:
    packed = gzip.compress(content, compresslevel=6, mtime=0)
    starts = range(0, len(packed), _PIECE)
    return [base64.b64encode(packed[at : at + _PIECE]).decode("ascii") for at in starts]


def _exact_pixels(files: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """The RGBA bytes of the small PNGs, which may be levels or palettes.

    A canvas would round their see-through colours, and private windows add noise to what it tells.
    """
    from PIL import Image

    for name, content in files.items():
        if name.lower().endswith(".png"):
            try:
                with Image.open(io.BytesIO(content)) as picture:
                    if picture.width * picture.height <= _MOST_EXACT_PIXELS:
                        yield name, picture.convert("RGBA").tobytes()
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
                continue  # the game will hear that it is damaged, if it ever loads it
