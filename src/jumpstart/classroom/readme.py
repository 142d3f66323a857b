"""A student's README as HTML that can run nothing, and fetches nothing."""

from collections.abc import Callable
from pathlib import Path
from posixpath import normpath
from urllib.parse import unquote

from markupsafe import Markup

from jumpstart.files.folders import files_in
from jumpstart.files.text import decode

_NAMES = ("readme.md", "readme.markdown", "readme.txt", "readme.md.txt", "readme")
_LONGEST = 20_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif")
_LARGEST_PICTURE = 2 * 1024**2
_MOST_PICTURES = 6


def readme_of(game: Path, publish: Callable[[bytes, str], str]) -> Markup:
    """Only the game's own pictures are shown. `publish` gives one an address, from its suffix."""
    from markdown_it import MarkdownIt

    files = {name.lower(): path for name, path in files_in(game).items()}
    if not (path := next((files[name] for name in _NAMES if name in files), None)):
        return Markup()
    with path.open("rb") as file:
        text = decode(file.read(4 * _LONGEST))[0] if path.stat().st_size else ""
    text = text[:_LONGEST] + "\n\n…" * (len(text) > _LONGEST)

    parser = MarkdownIt("commonmark", {"html": False, "breaks": path.suffix.lower() != ".md"})
    tokens, shown = parser.enable("table").parse(text), 0
    for token in (each for top in tokens for each in (top, *(top.children or ()))):
        if token.type.startswith("heading_"):  # below the card's own
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
        elif token.type == "link_open":
            is_web = str(token.attrGet("href")).lower().startswith(("http://", "https://"))
            token.attrs = token.attrs | {"rel": "noopener noreferrer"} if is_web else {}
        elif token.type == "image":
            picture = files.get(normpath(unquote(str(token.attrGet("src")))).lower())
            if picture and _is_picture(picture) and (shown := shown + 1) <= _MOST_PICTURES:
                address = publish(picture.read_bytes(), picture.suffix.lower())
                token.attrs |= {"src": address, "loading": "lazy"}
            else:
                token.type = "text"  # its description
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def _is_picture(path: Path) -> bool:
    return path.suffix.lower() in _PICTURES and path.stat().st_size <= _LARGEST_PICTURE
