"""Each step gets its own session or none, and never another's."""

import asyncio
import contextlib
import contextvars
import gc
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import raises

from nexus_instrumentation import current_session, use_session
from nexus_instrumentation._intake import ambient


@pytest.fixture
def use(recorder):
    yield lambda name: use_session(recorder.session(name))
    gc.collect(0)
    assert (who(), ambient._generator_stays) == (None, {})


def who():
    session = current_session()
    return session and session.session_id


async def who_in_task():
    async def task():
        return who()

    return await asyncio.create_task(task())


def test_blocks_nest_and_none_hides_the_outer_one(use):
    with use("a") as session:
        with use("b"):
            assert who() == "b"
        with use_session(None):
            assert who() is None
        assert current_session() is session


def test_an_id_is_refused():
    with raises("CONFIG_INVALID"):
        use_session("a")


def test_concurrent_tasks_and_their_threads_keep_their_own(use):
    async def serve(name):
        with use(name):
            await asyncio.sleep(0)
            return who(), await who_in_task(), await asyncio.to_thread(who)

    async def main():
        return await asyncio.gather(*map(serve, "abc"))

    with use("outer"):
        assert asyncio.run(main()) == [(name,) * 3 for name in "abc"]


def steps(block):
    with block:
        yield who()
        yield who()


def test_interleaved_generators_and_their_consumer(use):
    a, b = steps(use("a")), steps(use("b"))
    with use("consumer"):
        assert [next(a), who(), next(b), who()] == ["a", "consumer", "b", "consumer"]
    with use("later"):
        assert [next(a), next(a, "end"), who()] == ["a", "end", "later"]
    assert [who(), *b] == [None, "b"]


def test_a_generator_whose_steps_run_in_different_threads_and_contexts(use):
    a, b = steps(use("a")), steps(use("b"))
    with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        got = [first.submit(next, each).result() for each in (a, b)]
        got += [
            second.submit(contextvars.copy_context().run, list, each).result() for each in (a, b)
        ]
        assert [*got, first.submit(who).result()] == ["a", "b", ["a"], ["b"], None]


def test_a_block_inside_a_generators_block_wins_also_in_its_tasks(use):
    def inner():
        with use("inner"):
            return who(), asyncio.run(who_in_task())

    def handler():
        with use("outer"):
            yield inner()
            yield who()

    assert list(handler()) == [("inner", "inner"), "outer"]


def test_a_task_gets_no_session_if_a_paused_generator_may_have_begun_it(use):
    async def handler(name):
        with use(name):
            for _ in range(2):
                await asyncio.sleep(0)
                yield who(), await who_in_task()

    async def main():
        a, b = handler("a"), handler("b")
        got = [await anext(a), await anext(b), await anext(a), (who(), await who_in_task())]
        await a.aclose()
        await b.aclose()
        return [*got, (who(), await who_in_task())]

    with use("server"):
        got = asyncio.run(main())
    assert got == [("a", None), ("b", None), ("a", None), ("server", None), ("server", "server")]


def test_a_context_manager_may_enter_it_for_its_caller(use):
    @contextlib.contextmanager
    def scope(name):
        with use(name):
            yield

    @contextlib.asynccontextmanager
    async def dependency():
        with scope("request"):
            yield

    async def main():
        async with contextlib.AsyncExitStack() as stack:
            await stack.enter_async_context(dependency())
            return who(), await who_in_task()

    assert asyncio.run(main()) == ("request", "request")
    paused = steps(scope("a"))
    assert [next(paused), who(), *paused] == ["a", None, "a"]


def test_a_thread_pool_has_no_session_unless_the_function_is_decorated(use):
    with use("a"), ThreadPoolExecutor(1) as pool:
        work = [who, use_session(current_session())(who), use("b")(who), who]
        assert [pool.submit(each).result() for each in work] == [None, "a", "b", None]


def test_a_decorated_generator_takes_values_and_errors_and_cleans_up_in_its_session(use):
    seen = []

    @use("a")
    def handler():
        try:
            seen.append((yield who()))
            yield who()
        except KeyError:
            yield f"caught in {who()}"
        finally:
            seen.append(who())

    running = handler()
    got = [next(running), who(), running.send(1), running.throw(KeyError())]
    running.close()
    assert (got, seen) == (["a", None, "a", "caught in a"], [1, "a"])


def test_decorated_async_generators_hand_their_sessions_to_their_tasks(use):
    closed = []

    async def handler():
        try:
            while True:
                yield await who_in_task()
        finally:
            closed.append(who())

    async def main():
        a, b = use("a")(handler)(), use("b")(handler)()
        got = [await anext(a), await anext(b), await who_in_task(), await anext(a)]
        await a.aclose()
        await b.aclose()
        return [*got, await use("c")(who_in_task)()]

    assert (asyncio.run(main()), closed) == (["a", "b", None, "a", "c"], ["a", "b"])
