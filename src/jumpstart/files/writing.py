"""Writing files so that an interruption never leaves half of one."""

import os
import time
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if need be. Text is saved as UTF-8."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.write_bytes(data)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses while a browser or a virus scanner has the file open for a moment.
    for _ in range(10):
        try:
            return os.replace(draft, path)
        except PermissionError:
            time.sleep(0.05)
    os.replace(draft, path)
