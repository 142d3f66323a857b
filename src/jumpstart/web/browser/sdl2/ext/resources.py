"""Finding files by their names."""

import os


class Resources:
    __slots__ = ("files",)

    def __init__(self, path: str | None = None, subdir: str | None = None) -> None:
        self.files: dict[str, tuple[None, None, str]] = {}
        if not path:
            return
        top = os.path.abspath(path)
        top = os.path.join(os.path.dirname(top) if os.path.isfile(top) else top, subdir or "")
        if not os.path.isdir(top):
            raise ValueError(f"There is no folder {top}.")
        for folder, _, names in os.walk(top):
            self.files |= {name: (None, None, os.path.join(folder, name)) for name in names}

    def get_path(self, filename: str) -> str:
        return self.files[filename][-1]
