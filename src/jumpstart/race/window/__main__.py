"""The window's process, and the plain message that it ends with when something breaks."""

import json
import os
import sys
import threading
import traceback
import warnings
from pathlib import Path

from jumpstart.errors import UserError
from jumpstart.race.window import TOOL_FAILED, Options


def main(options: Options) -> int:
    warnings.filterwarnings("ignore", message="Using SDL2 binaries")
    try:
        from jumpstart.race.window import session

        os.chdir(options.folder)
        session.run(options)
    except KeyboardInterrupt:
        return 130
    except UserError as error:
        print(error)
        return 2
    except Exception as error:
        place = _learners_line(error, options.folder)
        if place is None:
            traceback.print_exc()
            return TOOL_FAILED
        print(f"Your game stopped at {place}\n  {type(error).__name__}: {error}")
        print("Your best times are safe. For clues, run: jumpstart check")
        return 1
    return 0


def _learners_line(error: Exception, workspace: Path) -> str | None:
    """Where the learner's code was, unless the race itself was running more recently."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    for filename, line in reversed(places):
        path = Path(filename)
        if path.parent == Path(__file__).parent:
            # The bridge only touches the learner's objects, so a fault there is in those.
            return "a name that a race needs." if path.stem in ("bridge", "parts") else None
        if path.parent == workspace:
            return f"{path.name}, line {line}."
    return None


if __name__ == "__main__":
    try:
        status = main(Options(**json.loads(sys.argv[1])))
    except SystemExit as leaving:
        status = leaving.code  # type: ignore[assignment]
    # A thread of the game's may be waiting for the end of a main() that the race cut short.
    if any(not each.daemon for each in threading.enumerate()[1:]):
        os._exit(status if isinstance(status, int) else 0)
    sys.exit(status)
