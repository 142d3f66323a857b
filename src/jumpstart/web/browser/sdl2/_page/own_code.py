"""Whose code a file is."""

import os

FOLDER = "/game/"


def is_games(file: str) -> bool:
    return file.startswith(FOLDER)


def is_learners(file: str) -> bool:
    return is_games(file) and not file.startswith(f"{FOLDER}given{os.sep}")
