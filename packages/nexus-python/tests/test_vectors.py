"""`pnpm conformance` runs every vector. These are the ones that the async client must pass too."""

import json

import pytest
from conformance_driver import run
from recipes import mismatch
from support import ROOT

from nexus_instrumentation import AsyncNexusClient


def load_vectors():
    folder = ROOT / "conformance"
    for name in json.loads((folder / "index.json").read_bytes())["files"]:
        file = json.loads((folder / name).read_bytes())
        for case in file["cases"] if file["kind"] in ("retry", "reply") else []:
            if "python" not in {**file.get("skip", {}), **case.get("skip", {})}:
                given = {**file.get("defaults", {}), **case["input"]}
                expected = case.get("expect_in", {}).get("python", case.get("expect"))
                yield pytest.param(file["kind"], given, expected, id=f"{name}: {case['name']}")


@pytest.mark.usefixtures("fault_server")
@pytest.mark.parametrize(("kind", "given", "expected"), list(load_vectors()))
def test_the_async_client(kind, given, expected):
    question = {"kind": kind, "input": given}
    assert mismatch(expected, run(question, client_type=AsyncNexusClient)) is None


def test_an_unknown_kind_fails():
    with pytest.raises(LookupError, match="unknown kind sonnet"):
        run({"kind": "sonnet", "input": {}})


@pytest.mark.parametrize(
    ("expected", "actual"),
    [(1, True), ({"a": 1}, {}), ([1], [1, 2]), (None, 0), ({"$between": [1, 2]}, 3), ({}, [])],
)
def test_the_matcher_notices_a_difference(expected, actual):
    assert mismatch(expected, actual)
