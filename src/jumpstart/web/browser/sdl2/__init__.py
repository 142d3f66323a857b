"""PySDL2 for a web page: as much of it as the course uses."""

# ruff: noqa: F403 - as in PySDL2, each module's names are the package's too

from .blendmode import *
from .events import *
from .gamecontroller import *
from .hints import *
from .joystick import *
from .keyboard import *
from .keycode import *
from .mouse import *
from .pixels import *
from .rect import *
from .render import *
from .scancode import *
from .stdinc import *
from .surface import *
from .timer import *
from .video import *
