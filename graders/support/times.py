# ruff: noqa: F401
from evidence import times
from evidence.times import clock_face
from support import with_learner

expect_formats = with_learner(times.expect_formats)
