"""Jumpstart: a course in which a beginner builds a platformer."""

import sys

from jumpstart.moved import Forwarder

sys.meta_path.insert(0, Forwarder())
