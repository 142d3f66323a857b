"""Numbers for SDL to fill in."""

import ctypes

Uint8 = ctypes.c_uint8
