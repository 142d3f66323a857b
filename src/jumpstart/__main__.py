"""`python -m jumpstart`."""

import gc
import os
import sys

# -m puts the working directory first, where a learner's random.py would shadow the real one.
sys.path[:] = [entry for entry in sys.path if entry not in ("", ".")]
if sys.path and os.path.isdir(sys.path[0]) and os.path.samefile(sys.path[0], os.curdir):
    del sys.path[0]

if __name__ == "__main__":
    gc.set_threshold(100_000)  # starting up makes many objects, and next to no garbage
    from jumpstart.cli import main

    status = main()
    gc.freeze()  # or Python searches every loaded module for garbage on its way out
    sys.exit(status)
