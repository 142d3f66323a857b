# ruff: noqa: F401
from evidence.series import Rule, Series, expect_rule
from jumpstart.display.text import counted
