"""Imports go down the floors."""

import ast
from pathlib import Path

import pytest

import nexus_instrumentation as nexus

FLOORS = {"_protocol": 0, "_transport": 1, "_client": 2, "_recorder": 3, "_spool": 3, "capture": 3}


@pytest.mark.parametrize("room", FLOORS)
def test_no_import_goes_up_a_floor(room):
    imported = {
        node.module.split(".")[0]
        for file in (Path(nexus.__file__).parent / room).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module
    }
    assert imported
    assert max(FLOORS.get(name, 0) for name in imported) <= FLOORS[room]
