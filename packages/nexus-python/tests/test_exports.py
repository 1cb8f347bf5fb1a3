"""A change to the exports must be meant. UPDATE_EXPORTS=1 rewrites exports.txt."""

import dataclasses
import importlib
import inspect
import os
import pkgutil
import re
import sys
from pathlib import Path

import pytest

import nexus_instrumentation as nexus

PINNED = Path(__file__).with_name("exports.txt")
PROTOCOL_METHODS = {"__init__", "__enter__", "__exit__", "__aenter__", "__aexit__", "__iter__"}
MODULES = [nexus] + [
    importlib.import_module(f"{nexus.__name__}.{module.name}")
    for module in pkgutil.iter_modules(nexus.__path__)
    if not module.name.startswith("_")
]
# A user gets these from a method, so their constructors are private.
NOT_CONSTRUCTED = {"Session", "Spool"}


def signature(function):
    """Without annotations, which each Python prints in its own way."""
    plain = (type(None), str, int, float, inspect.Parameter.empty.__class__)
    parameters = [
        p.replace(
            annotation=p.empty,
            default=p.default if type(p.default) in plain or p.default is False else ...,
        )
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    ]
    waits = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...") + " async" * waits


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith(nexus.__name__)]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for base in ours:
        if "__init__" in vars(base) and not dataclasses.is_dataclass(base):
            names |= set(re.findall(r"self\.([a-z]\w*) = ", inspect.getsource(base.__init__)))
    for name in sorted(names):
        if name.startswith("_") and name not in PROTOCOL_METHODS:
            continue
        member = inspect.getattr_static(kind, name, None)
        if name != "__init__":
            yield f".{name}{signature(member) if inspect.isfunction(member) else ''}"
    is_record = dataclasses.is_dataclass(kind) or issubclass(kind, tuple)
    if is_record or ("__init__" in names and kind.__name__ not in NOT_CONSTRUCTED):
        yield signature(kind)


def exports():
    for module in MODULES:
        for name in module.__all__:
            value = getattr(module, name)
            path = f"{module.__name__}.{name}".removeprefix(f"{nexus.__name__}.")
            if inspect.isclass(value):
                yield from (path + member for member in members(value))
            else:
                yield path + (signature(value) if inspect.isfunction(value) else "")


def test_the_exports_are_the_pinned_ones():
    lines = sorted(exports())
    if os.environ.get("UPDATE_EXPORTS"):
        PINNED.write_text("".join(f"{line}\n" for line in lines))
    assert lines == PINNED.read_text().splitlines()


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_nothing_else_looks_public(module):
    public = {name for name in dir(module) if not name.startswith("_")} - set(module.__all__)
    assert {name for name in public if f"{module.__name__}.{name}" not in sys.modules} == set()
