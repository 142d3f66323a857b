"""What the autograder's scripts run: python -m jumpstart.cli.gradescope ROOT|--trial"""

import sys
from pathlib import Path

from jumpstart.classroom.gradescope import run, trial

if __name__ == "__main__":
    [argument] = sys.argv[1:]
    sys.exit(trial() if argument == "--trial" else run(Path(argument)))
