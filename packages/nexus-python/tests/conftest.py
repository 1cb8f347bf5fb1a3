import contextlib
import gc
import json
import os
import subprocess

import pytest
from support import ROOT, Collector

from nexus_instrumentation import Recorder, init, memory_spool, open_spool
from nexus_instrumentation.testing import InMemoryRecorder, InMemorySender

for name in [name for name in os.environ if name.startswith("NEXUS_")]:
    del os.environ[name]
os.environ["NO_PROXY"] = "127.0.0.1"

# The providers' packages make a million objects that last. Collecting among them is wasted time.
gc.disable()


def pytest_collection_finish():
    gc.freeze()
    gc.enable()


@contextlib.contextmanager
def node_program(*args, **variables):
    """Gives the first line that a Node program of this repository prints."""
    env = {**os.environ, "TSX_TSCONFIG_PATH": str(ROOT / "tsconfig.json"), **variables}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", *args], cwd=ROOT, env=env, **pipes) as child:
        try:
            line = child.stdout.readline().strip()
            assert line, f"{args} did not start; run pnpm install and pnpm build"
            yield line
        finally:
            child.kill()


@pytest.fixture(scope="session")
def fault_server():
    with node_program("--import", "tsx", "conformance/faults/main.ts") as url:
        os.environ["NEXUS_FAULT_SERVER"] = url
        yield url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The real server from its build, as the settings of a client."""
    serve = ["packages/nexus-server/bin/nexus.js", "serve", "--json", "--port", "0"]
    with node_program(*serve, NEXUS_DATA=str(tmp_path_factory.mktemp("server"))) as line:
        announced = json.loads(line)
        yield {"base_url": announced["url"], "api_key": announced["key"]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "spool.db"


@pytest.fixture(params=["memory", "disk"])
def make_spool(request, path):
    spools = []

    def make(**options):
        in_memory = request.param == "memory"
        spools.append(memory_spool(**options) if in_memory else open_spool(path, **options))
        return spools[-1]

    yield make
    for spool in spools:
        spool.close()


@pytest.fixture
def errors():
    return []


@pytest.fixture
def make_recorder(errors):
    recorders = []

    def make(client, spool=None, **options):
        options = {"content_capture": "FULL", "on_error": errors.append, **options}
        recorders.append(Recorder(client, spool=spool or memory_spool(), **options))
        return recorders[-1]

    yield make
    for recorder in recorders:
        recorder.close(timeout_ms=0)


@pytest.fixture
def recorder(errors):
    with InMemoryRecorder(on_error=errors.append) as recorder:
        yield recorder


@pytest.fixture
def process_tap():
    with init(InMemorySender(), spool=memory_spool(), content_capture="FULL"):
        yield


@pytest.fixture
def captured(make_recorder):
    """A session, and a function that gives the type and payload of its conversation so far."""
    sink = Collector()
    recorder = make_recorder(sink)

    def events():
        recorder.flush()
        bodies = ("model.requested", "model.piece", "model.completed")
        return [event for event in sink.events() if event[0] not in bodies]

    return recorder.session("s"), events
