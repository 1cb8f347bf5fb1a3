"""What is exported is kept for ever. UPDATE_EXPORTS=1 rewrites exports.txt."""

import ast
import dataclasses
import importlib
import inspect
import os
import pkgutil
import re
import sys
from pathlib import Path

import pytest
from support import ROOT

import nexus_instrumentation as nexus

PINNED = Path(__file__).with_name("exports.txt")
RELEASED = sorted(ROOT.glob("conformance/releases/*/api/python.txt"))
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


def calls(line):
    """The positional parameters, the names that may be given, and the names that must be."""
    parameters = line[line.index("(") : line.rindex(")") + 1]
    found = ast.parse(f"def f{parameters}: ...").body[0].args
    positional = [p.arg for p in found.posonlyargs + found.args]
    keywords = dict(zip((p.arg for p in found.kwonlyargs), found.kw_defaults, strict=True))
    required = positional[: len(positional) - len(found.defaults)]
    required += [name for name, default in keywords.items() if default is None]
    return positional, {*positional, *keywords, *["**"] * bool(found.kwarg)}, set(required)


def still_works(old, new):
    if "(" not in old or "(" not in new:
        return old == new
    (old_order, old_names, old_required), (order, names, required) = calls(old), calls(new)
    return (
        order[: len(old_order)] == old_order
        and old_names <= names
        and required <= old_required
        and old.endswith("async") == new.endswith("async")
    )


def test_the_exports_are_the_pinned_ones():
    lines = sorted(exports())
    if os.environ.get("UPDATE_EXPORTS"):
        PINNED.write_text("".join(f"{line}\n" for line in lines))
    assert lines == PINNED.read_text().splitlines()


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_nothing_else_looks_public(module):
    public = {name for name in dir(module) if not name.startswith("_")} - set(module.__all__)
    assert {name for name in public if f"{module.__name__}.{name}" not in sys.modules} == set()


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parents[1].name)
def test_every_call_that_a_release_took_still_works(released):
    today = {line.partition("(")[0]: line for line in exports()}
    broken = [
        line
        for line in released.read_text().splitlines()
        if not still_works(line, today.get(line.partition("(")[0], ""))
    ]
    assert broken == []


@pytest.mark.parametrize(
    ("new", "works"),
    [
        ("f(a, b=1, c=2, *, d=None, e=None)", True),
        ("f(b, a=1, *, d=None)", False),
        ("f(a, b=1)", False),
        ("f(a, b=1, *, d)", False),
        ("f(a, b=1, *, d=None) async", False),
        ("", False),
    ],
)
def test_the_comparison_notices_a_break(new, works):
    assert still_works("f(a, b=1, *, d=None)", new) is works
