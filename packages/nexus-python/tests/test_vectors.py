import json

import pytest
from conformance_driver import run
from recipes import mismatch
from support import ROOT

from nexus_instrumentation import AsyncNexusClient, NexusClient


def load_vectors():
    folder = ROOT / "conformance"
    for name in json.loads((folder / "index.json").read_bytes())["files"]:
        file = json.loads((folder / name).read_bytes())
        clients = (
            [NexusClient, AsyncNexusClient] if file["kind"] in ("retry", "reply") else [NexusClient]
        )
        for case in file["cases"]:
            why_not = {**file.get("skip", {}), **case.get("skip", {})}.get("python")
            marks = [pytest.mark.skip(reason=why_not)] if why_not else []
            question = {
                "kind": file["kind"],
                "input": {**file.get("defaults", {}), **case["input"]},
            }
            expected = case.get("expect_in", {}).get("python", case.get("expect"))
            for client in clients:
                label = f"{name}: {case['name']}" + (" (async)" * (client is AsyncNexusClient))
                yield pytest.param(question, expected, client, id=label, marks=marks)


@pytest.mark.usefixtures("fault_server")
@pytest.mark.parametrize(("question", "expected", "client"), list(load_vectors()))
def test_vector(question, expected, client):
    options = {"client_type": client} if client is AsyncNexusClient else {}
    assert mismatch(expected, run(question, **options)) is None


def test_an_unknown_kind_fails():
    with pytest.raises(LookupError, match="unknown kind sonnet"):
        run({"kind": "sonnet", "input": {}})


@pytest.mark.parametrize(
    ("expected", "actual"),
    [(1, True), ({"a": 1}, {}), ([1], [1, 2]), (None, 0), ({"$between": [1, 2]}, 3), ({}, [])],
)
def test_the_matcher_notices_a_difference(expected, actual):
    assert mismatch(expected, actual)
