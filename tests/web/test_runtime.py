"""Getting Pyodide. Downloads come from a server of the test's own, with a made-up package."""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from jumpstart.course import paths
from jumpstart.errors import UserError
from jumpstart.files.writing import write_files
from jumpstart.web import page, runtime
from kits import browser
from kits.release import files_in

FILES = {name: f"The file {name}".encode("ascii") for name in runtime.SHA256}


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.fixture
def registry(tmp_path, monkeypatch):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in (FILES | {"README.md": b""}).items():
            entry = tarfile.TarInfo(f"package/{name}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    it = SimpleNamespace(body=packed.getvalue(), status=200, asked=0, cache=tmp_path / "cache")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            it.asked += 1
            if it.status:
                self.send_response(it.status)
                self.end_headers()
                self.wfile.write(it.body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(runtime, "URL", f"http://127.0.0.1:{server.server_port}/pyodide.tgz")
        monkeypatch.setattr(runtime, "ARCHIVE_SHA256", sha256(it.body))
        monkeypatch.setattr(runtime, "SHA256", {name: sha256(FILES[name]) for name in FILES})
        monkeypatch.setattr(paths, "ROOT", tmp_path / "course")
        monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: it.cache)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield it
        server.shutdown()


def test_it_is_downloaded_once_and_again_if_it_is_damaged(registry):
    said = []
    folder = runtime.find(None, said.append)
    assert runtime.find(None, said.append) == folder
    assert (files_in(folder), registry.asked, len(said)) == (FILES, 1, 1)
    (folder / "pyodide.mjs").write_bytes(b"")
    assert (files_in(runtime.find()), registry.asked) == (FILES, 2)


@pytest.mark.parametrize(
    ("status", "words"),
    [(None, "could not be downloaded"), (403, "could not be downloaded"), (200, "hash is wrong")],
)
def test_a_download_that_fails_leaves_nothing(registry, status, words):
    registry.status, registry.body = status, b"<h1>Sign in</h1>"
    with pytest.raises(UserError, match=f"(?s){words}.*--runtime FOLDER"):
        runtime.find()
    assert not registry.cache.exists()


@pytest.mark.parametrize("inside", ["", "package", "node_modules/pyodide"])
def test_a_copy_needs_no_download(registry, tmp_path, inside):
    write_files(tmp_path / "copy" / inside, FILES)
    assert (runtime.find(tmp_path / "copy"), registry.asked) == (tmp_path / "copy" / inside, 0)


@pytest.mark.parametrize("name", FILES)
def test_every_file_of_a_copy_is_checked(registry, tmp_path, name):
    write_files(tmp_path / "copy", FILES | {name: FILES[name] + b" "})
    with pytest.raises(UserError, match=f"hash is wrong.*{name}"):
        runtime.find(tmp_path / "copy")


def test_what_is_no_copy(registry, tmp_path):
    (tmp_path / "pyodide.tgz").write_bytes(registry.body)
    with pytest.raises(UserError, match="Unpack it first"):
        runtime.find(tmp_path / "pyodide.tgz")
    with pytest.raises(UserError, match="does not hold Pyodide"):
        runtime.find(tmp_path / "typo")


def test_an_edition_that_carries_it_needs_no_download(registry, tmp_path):
    write_files(tmp_path / "copy", FILES)
    write_files(paths.ROOT, runtime.for_an_edition(tmp_path / "copy"))
    assert runtime.find().is_relative_to(paths.ROOT)
    assert registry.asked == 0


def test_the_hashes_are_those_of_the_real_package_and_cover_the_page():
    assert runtime.find(browser.runtime()) == browser.runtime()
    assert set(page.RUNTIME_FILES) <= runtime.SHA256.keys()


@pytest.mark.slow
def test_the_absent_modules_are_those_that_pyodide_cannot_import(tmp_path):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    names = sorted(it for it in sys.stdlib_module_names if it[0] != "_" and it != "antigravity")
    code = (
        "import json\nabsent = []\n"
        f"for name in {names}:\n"
        "    try: __import__(name)\n"
        "    except ImportError: absent.append(name)\n"
        "print(json.dumps(absent))"
    )
    loader = json.dumps((browser.runtime() / "pyodide.mjs").as_uri())
    (tmp_path / "try.mjs").write_text(
        f"import {{loadPyodide}} from {loader};(await loadPyodide()).runPython({json.dumps(code)})",
        encoding="utf-8",
    )
    printed = subprocess.check_output(["node", tmp_path / "try.mjs"], encoding="utf-8")
    assert set(json.loads(printed.splitlines()[-1])) == runtime.ABSENT.intersection(names)
