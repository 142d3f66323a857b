"""Nothing is ever left half written."""

import zipfile

import pytest

from jumpstart.errors import UserError
from jumpstart.files.writing import drafting_folder, write_zip, zipped


def everything_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


@pytest.mark.parametrize("exists", [False, True])
def test_a_folder_appears_whole_or_not_at_all(tmp_path, exists):
    folder = tmp_path / "game"
    if exists:
        folder.mkdir()
    with pytest.raises(KeyboardInterrupt), drafting_folder(folder) as draft:
        (draft / "half").touch()
        raise KeyboardInterrupt
    assert everything_in(tmp_path) == ["game"] * exists
    with drafting_folder(folder) as draft:
        (draft / "whole").touch()
    assert everything_in(tmp_path) == ["game", "game/whole"]


def test_what_arrives_in_the_folder_meanwhile_is_not_replaced(tmp_path):
    with pytest.raises(UserError, match="already in use"), drafting_folder(tmp_path) as draft:
        (draft / "game.py").write_bytes(b"starter")
        (tmp_path / "game.py").write_bytes(b"mine")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_a_zip_that_fails_half_way_leaves_the_old_one(tmp_path):
    def files():
        yield "new", b""
        raise OSError("No space left")

    write_zip(tmp_path / "a.zip", [("old", b"")])
    with pytest.raises(OSError, match="No space"):
        write_zip(tmp_path / "a.zip", files())
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [zipped([("old", b"")])]


@pytest.mark.parametrize("dated", [False, True])
def test_a_zip_has_the_real_date_only_when_asked(tmp_path, dated):
    write_zip(tmp_path / "a.zip", [("a.py", b"")], dated=dated)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert (archive.getinfo("a.py").date_time[0] > 1980) == dated
