"""Which files go into a page."""

import pytest

from kits.exporting import read

AT_HOME = """
    notes.txt todo.md diary.json photo.jpg submission.zip old.html old_game.py
    runs/meadow.run.json backup/game.py backup/resources/hat.png .git/config
    .jumpstart/state.json .jumpstart/backups/1/game.py quests/saws/saws.py
    resources/quests/saws/hat.png resources/quests/saws/level1.txt resources/quests/shoot.wav
    resources/selfie.png resources/song.mp3
"""
USABLE = """
    resources/hat.png resources/art/bat1.png resources/art/bat2.png resources/boing.ogg
    resources/step1.wav resources/step2.wav resources/level1.map resources/level2.map
    resources/level2.things levels/a.txt levels/deep/b.txt words.txt helper.py worlds/w1.py
"""
LEVELS = "resources/level1.map resources/level2.map"
BATS = "resources/art/bat1.png resources/art/bat2.png"


def cargo(tmp_path, code, files=None):
    everything = dict.fromkeys((AT_HOME + USABLE).split(), "") | (files or {})
    return read(tmp_path, code, everything).cargo


def own(found):
    return {name for name in found.names if not name.startswith("given/")} - {"game.py"}


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("print('Hello', f'{1}.{2}', f'{3}s', 'notes')  # hat.png", ""),
        ("Sprite(r, 'hat.png')", "resources/hat.png"),
        ("sounds.play('boing')", "resources/boing.ogg"),
        ("sounds.play(f'step{n}')", "resources/step1.wav resources/step2.wav"),
        ("load(f'level{n}.map')", LEVELS),
        ("load('level' + str(n) + '.map')", LEVELS),
        ("load('level%d.map' % n)", LEVELS),
        ("load('level{}.map'.format(n))", LEVELS),
        ("n = 1\nn += 1\nload(f'level{n}.map')", LEVELS),
        ("import given.things\nload('level2.map')", "resources/level2.map resources/level2.things"),
        ("def art(name):\n    load(name + '.png')\nart('hat')", "resources/hat.png"),
        ("for it in ['bat']:\n    load(f'{it}{n}.png')", BATS),
        ("import os\nopen(os.path.join('levels', f'{name}.txt'))", "levels/a.txt"),
        ("import os\nos.listdir('levels')", "levels/a.txt levels/deep/b.txt"),
        ("(FOLDER / 'resources' / 'art').glob('*.png')", BATS),
        ("from glob import glob\nglob('resources/*.map')", LEVELS),
        ("import os\nopen(os.path.dirname(__file__) + '/words.txt')", "words.txt"),
        ("open(f'{name}.txt')", ""),
        ("def later():\n    import helper\nlater()", "helper.py"),
        ("def never():\n    import helper\n    open('words.txt')", ""),
        ("import importlib\nimportlib.import_module(f'worlds.w{n}')", "worlds/w1.py"),
        ("import sys\nsys.path.append('worlds')\nimport w1", "worlds/w1.py"),
        ("open('resources/quests/saws/level1.txt')", "resources/quests/saws/level1.txt"),
        (
            "load_resources('saws')\nload('hat.png', 'shoot')",
            "resources/quests/saws/hat.png resources/quests/saws/level1.txt "
            "resources/quests/shoot.wav",
        ),
    ],
)
def test_it_takes_what_the_code_can_name_and_no_more(tmp_path, code, names):
    assert own(cargo(tmp_path, code)) == set(names.split())


def test_a_file_of_data_names_more(tmp_path):
    index = {"plan.json": '{"map": "level1.map", "tune": "boing", "next": "old.html"}'}
    found = own(cargo(tmp_path, "open('plan.json')", index))
    assert found == {"plan.json", "resources/level1.map", "resources/boing.ogg"}


def test_going_through_the_sounds_takes_them_all(tmp_path):
    found = own(cargo(tmp_path, "random.choice(sounds.names())"))
    assert {name.rpartition(".")[2] for name in found} == {"ogg", "wav", "mp3"}
    assert "resources/quests/shoot.wav" not in found


@pytest.mark.parametrize(
    ("code", "is_saved"),
    [
        ("open('words.txt', 'a')", True),
        ("F = 'words.txt'\ntry:\n    open(F)\nexcept OSError:\n    pass\nopen(F, mode='w')", True),
        ("F = D / 'words.txt'\nif F.exists():\n    F.read_text()\nF.write_text('')", True),
        ("def save(path):\n    open(path, 'w')\nsave('words.txt')", True),
        ("open('words.txt')\nopen('words.txt', 'w')", False),
        ("open('words.txt', 'r+')", False),
    ],
)
def test_a_saved_file_stays_unless_the_game_counts_on_it(tmp_path, code, is_saved):
    found = cargo(tmp_path, code)
    assert ("words.txt" in found.saved, "words.txt" in found.names) == (is_saved, not is_saved)


def test_a_folder_of_saves_goes_in_empty(tmp_path):
    found = cargo(tmp_path, "open(f'saves/{name}.txt', 'w')", {"saves/sam.txt": "12"})
    assert (own(found), found.saved, found.folders) == (set(), {"saves/sam.txt"}, {"saves"})
