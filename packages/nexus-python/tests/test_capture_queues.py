"""Work that runs in another user's context is never filed under that user with its content."""

import asyncio
import contextvars
import json
import multiprocessing
import queue
import re
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import httpx2
import pytest
from providers import LOCAL, completion

from nexus_instrumentation import bind_session, capture_tool, current_session, use_session
from nexus_instrumentation.capture import capture_async_http_client, capture_http_client

USERS = [f"user{n}" for n in range(6)]
URL = f"{LOCAL}/chat/completions"


def answer(request):
    """Asks for a tool twice, with the same call IDs for everyone, and then answers."""
    messages = json.loads(request.content)["messages"]
    user, step = messages[0]["content"], len(messages) // 2
    function = {"name": "find", "arguments": json.dumps({"tag": f"{user} {step}"})}
    calls = [{"id": f"c{step}", "type": "function", "function": function}]
    reply = completion(tool_calls=calls) if step < 2 else completion(content=f"Bye, {user}.")
    return httpx2.Response(200, **reply)


async def answer_later(request):
    for _ in range(3):
        await asyncio.sleep(0)
    return answer(request)


class Desk:
    """The kinds of work. `run` takes each step of it, and may hand that to a worker."""

    def __init__(self, errors, source=None):
        transport = httpx2.MockTransport(answer_later)
        self.http = capture_async_http_client(source, on_error=errors.append, transport=transport)

    async def ask(self, messages):
        reply = await self.http.post(URL, json={"model": "m", "messages": messages})
        return reply.json()["choices"][0]["message"]

    @capture_tool
    async def find(self, tag):
        await asyncio.sleep(0)
        return f"found {tag}"

    @capture_tool
    async def delegate(self, user):
        with use_session(current_session().agent("helper")):
            return await self.ask([{"role": "user", "content": user}])

    async def one_call(self, user, run):
        await run(lambda: self.ask([{"role": "user", "content": user}]))

    async def only_tools(self, user, run):
        for _ in range(3):
            await run(lambda: self.find(user))

    async def sub_agent(self, user, run):
        await run(lambda: self.delegate(user))

    async def steps(self, user, run, run_model=None):
        messages = [{"role": "user", "content": user}]
        while True:
            messages.append(await (run_model or run)(lambda: self.ask(messages)))
            if not (call := messages[-1].get("tool_calls", [None])[0]):
                return
            result = await run(lambda: self.find(**json.loads(call["function"]["arguments"])))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})

    async def steps_with_queued_tools(self, user, run):
        await self.steps(user, run, directly)

    async def whole_agent(self, user, run):
        await run(lambda: self.steps(user, directly))


WORK = ["one_call", "only_tools", "sub_agent", "steps", "steps_with_queued_tools", "whole_agent"]


def directly(job):
    return job()


class LazyWorkers:
    """Started by the first user who needs them, and so in that user's context."""

    def __init__(self, count):
        self.count, self.jobs, self.tasks = count, asyncio.Queue(), []

    async def work(self):
        while True:
            job, done = await self.jobs.get()
            done.set_result(await job())

    def run(self, job):
        self.tasks = self.tasks or [asyncio.create_task(self.work()) for _ in range(self.count)]
        self.jobs.put_nowait((job, done := asyncio.get_running_loop().create_future()))
        return done


def serve(recorder, work, run, order):
    async def request(user):
        with use_session(recorder.session(user, customer_account_id=user)):
            await work(user, run)

    async def main():
        if order == "at once":
            await asyncio.gather(*map(request, USERS))
        for user in USERS if order == "in turn" else []:
            await request(user)

    asyncio.run(main())


def misfiled(recorder):
    return [
        (event.customer_account_id, event.type, user)
        for event in recorder.events()
        for user in re.findall(r"user\d", json.dumps(event.payload))
        if user != event.customer_account_id
    ]


def assert_whole(recorder, errors):
    assert (misfiled(recorder), errors) == ([], [])
    types = [[event.type for event in recorder.events(user)] for user in USERS]
    assert types[0]
    assert types == [types[0]] * len(USERS)
    assert {event.span["content_capture"] for event in recorder.events()} == {"FULL"}


every_order = pytest.mark.parametrize("order", ["in turn", "at once"])
every_work = pytest.mark.parametrize("work", WORK)


@every_work
@every_order
@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("source", [None, lambda request: current_session()], ids=["", "picker"])
def test_workers_in_the_first_users_context(work, order, count, source, recorder, errors):
    serve(recorder, getattr(Desk(errors, source), work), LazyWorkers(count).run, order)
    assert misfiled(recorder) == []
    assert any(event.payload for event in recorder.events(USERS[0]))
    assert {error.code for error in errors} == {"CAPTURE_SESSION_UNCERTAIN"}
    assert "bind_session" in errors[0].message


@every_work
@every_order
def test_bound_work_is_recorded_whole(work, order, recorder, errors):
    workers = LazyWorkers(2)
    serve(recorder, getattr(Desk(errors), work), lambda job: workers.run(bind_session(job)), order)
    assert_whole(recorder, errors)


@every_work
@every_order
@pytest.mark.parametrize("run", [directly, lambda job: asyncio.ensure_future(job())])
def test_a_blocks_own_work_and_tasks_are_recorded_whole(work, order, run, recorder, errors):
    serve(recorder, getattr(Desk(errors), work), run, order)
    assert_whole(recorder, errors)


@pytest.mark.parametrize("work", ["one_call", "sub_agent", "steps"])
def test_a_background_task_that_outlives_its_block_is_recorded_whole(work, recorder, errors):
    async def main():
        tasks = []
        for user in USERS:
            with use_session(recorder.session(user, customer_account_id=user)):
                tasks.append(asyncio.create_task(getattr(Desk(errors), work)(user, directly)))
        await asyncio.gather(*tasks)

    asyncio.run(main())
    assert_whole(recorder, errors)


def test_a_decorated_generator_is_one_block_until_it_ends(recorder, errors):
    async def handler(user):
        for _ in range(3):
            yield await asyncio.ensure_future(Desk(errors).one_call(user, directly))

    async def main():
        for user in USERS:
            async for _ in use_session(recorder.session(user, customer_account_id=user))(handler)(
                user
            ):
                pass

    asyncio.run(main())
    assert_whole(recorder, errors)


@pytest.mark.parametrize("is_bound", [False, True])
def test_a_thread_that_inherits_the_first_users_context(is_bound, recorder, errors):
    http = capture_http_client(on_error=errors.append, transport=httpx2.MockTransport(answer))
    jobs, all_queued = queue.Queue(), threading.Barrier(len(USERS))

    @capture_tool
    def greet(user):
        return user

    def job(user):
        http.post(URL, json={"model": "m", "messages": [{"role": "user", "content": greet(user)}]})

    def work():
        for _ in USERS:
            run, user, done = jobs.get()
            done.set_result(run(user))

    def request(user):
        with use_session(recorder.session(user, customer_account_id=user)):
            entry = (bind_session(job) if is_bound else job, user, Future())
            if user == USERS[0]:
                jobs.put(entry)
            all_queued.wait()
            if user == USERS[0]:
                threading.Thread(target=contextvars.copy_context().run, args=[work]).start()
            else:
                jobs.put(entry)
            entry[2].result(20)

    with ThreadPoolExecutor(len(USERS)) as pool:
        list(pool.map(request, USERS))
    assert misfiled(recorder) == []
    if is_bound:
        assert_whole(recorder, errors)
    else:
        assert {error.code for error in errors} == {"CAPTURE_SESSION_UNCERTAIN"}


def test_a_process_that_is_forked_in_the_first_users_block(recorder):
    http = capture_http_client(on_error=id, transport=httpx2.MockTransport(answer))
    forking = multiprocessing.get_context("fork")
    results = forking.SimpleQueue()

    def job(user):
        content = capture_tool(name="greet")(lambda user: user)(user)
        http.post(URL, json={"model": "m", "messages": [{"role": "user", "content": content}]})

    def work():
        job("user1")
        use_session(recorder.session("user0", customer_account_id="user0"))(job)("user0")
        results.put((misfiled(recorder), [bool(event.payload) for event in recorder.events()]))

    with use_session(recorder.session("user0", customer_account_id="user0")):
        worker = forking.Process(target=work)
        worker.start()
        worker.join()
    assert worker.exitcode == 0
    assert results.get() == ([], [False] * 4 + [True] * 6)


def test_a_function_that_is_bound_outside_any_block_has_no_session(recorder):
    bound = bind_session(current_session)
    with use_session(recorder.session("s")):
        assert bound() is None
