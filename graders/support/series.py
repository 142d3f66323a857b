# ruff: noqa: F401
from evidence.series import Rule, Series, counted, expect_rule
