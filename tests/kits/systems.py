"""What differs from one system to another."""

from pathlib import Path

import pytest


def link_or_skip(link: Path, target: Path) -> None:
    """Windows lets few users make a symbolic link. Wine says that it has, and makes nothing."""
    try:
        link.symlink_to(target)
    except OSError:
        pytest.skip("needs symbolic links")
    if not link.is_symlink():
        pytest.skip("needs symbolic links")
