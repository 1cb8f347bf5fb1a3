import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { withSession } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder } from '@rainlib/nexus-sdk/testing/memory';
import { expect, onTestFinished, test, vi } from 'vitest';
import { aiOf, chunk, completion, sse, startProvider, typesIn } from '../../support/capture.js';

const PATH = '/v1/chat/completions';
const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: 'Hi' }] });
const post = { method: 'POST', body };
const reply = JSON.stringify({ choices: [{ message: { role: 'assistant', content: 'Ok' } }] });
const CALL = ['user', 'model.requested', 'assistant', 'model.completed'];
const STREAM = { headers: { 'content-type': 'text/event-stream' } };
const frame = new TextEncoder().encode(`data: ${JSON.stringify(chunk({ content: 'a' }))}\n\n`);

function setUp(fetch?) {
  const recorder = new InMemoryRecorder();
  const onError = vi.fn();
  return { recorder, onError, tap: captureFetch(recorder.session('s'), { fetch, onError }) };
}

test('the caller gets the same response, through a redirect and gzip, and so does a clone', async () => {
  const moved = (response) => response.writeHead(307, { location: '/there' }).end();
  const zipped = (response) =>
    response
      .writeHead(201, 'Made', {
        'content-encoding': 'gzip',
        'set-cookie': ['a=1', 'b=2'],
        date: 'now',
      })
      .end(gzipSync(reply));
  const url = (await startProvider(moved, zipped, moved, zipped)) + PATH;
  const seen = async (response: Response) => {
    const { status, statusText, ok, url, redirected, type, headers } = response;
    return [status, statusText, ok, url, redirected, type, [...headers], await response.text()];
  };
  const { recorder, tap } = setUp();
  const [plain, tapped] = [await seen(await fetch(url, post)), await tap(url, post)];
  expect([await seen(tapped.clone()), await seen(tapped)]).toEqual([plain, plain]);
  expect(await typesIn(recorder)).toEqual(CALL);
});

test.each([
  ['a Request', (url) => [new Request(url, post)]],
  ['bytes', (url) => [new URL(url), { method: 'post', body: Buffer.from(body) }]],
  ['a Blob', (url) => [url, { ...post, body: new Blob([body]) }]],
])('a request given as %s is recorded, and still sent', async (_, given) => {
  const sent: string[] = [];
  const { recorder, tap } = setUp(async (input, init) => {
    sent.push(await new Request(input, init).text());
    return new Response(reply);
  });
  await (await tap(...given(`https://provider.test${PATH}`))).text();
  expect([sent, await typesIn(recorder)]).toEqual([[body], CALL]);
});

test('a request whose body is a stream is left for the provider, and told', async () => {
  const { recorder, tap, onError } = setUp(async (_, init) => new Response(init.body));
  const response = await tap(PATH, { ...post, body: new Blob([body]).stream() });
  expect([await response.text(), await recorder.events()]).toEqual([body, []]);
  expect(onError.mock.calls).toMatchObject([[{ code: 'CAPTURE_UNSUPPORTED' }]]);
});

test('a stream is read only as the caller reads it, and cancelled with its reason', async () => {
  const source = { pull: vi.fn((controller) => controller.enqueue(frame)), cancel: vi.fn() };
  const { recorder, tap } = setUp(
    async () => new Response(new ReadableStream(source, { highWaterMark: 0 }), STREAM),
  );
  const reader = (await tap(PATH, post)).body.getReader();
  expect([(await reader.read()).value, (await reader.read()).value]).toEqual([frame, frame]);
  await recorder.flush();
  expect(source.pull).toHaveBeenCalledTimes(2);
  await reader.cancel('enough');
  expect(source.cancel).toHaveBeenCalledExactlyOnceWith('enough');
  expect((await recorder.events())[2].payload).toMatchObject({ content: 'aa' });
});

test.each([
  ['AbortError', 'model.completed'],
  ['TimeoutError', 'model.failed'],
])('a stream stopped by an %s ends in %s, and its connection closes', async (name, type) => {
  let closed: Promise<unknown>;
  const url = await startProvider((response) => {
    closed = once(response, 'close');
    sse([chunk({ content: 'a' })], 'hang')(response);
  });
  const { recorder, tap } = setUp();
  const stop = new AbortController();
  const reader = (await tap(url + PATH, { ...post, signal: stop.signal })).body.getReader();
  await reader.read();
  stop.abort(new DOMException('stop', name));
  expect((await typesIn(recorder)).slice(2)).toEqual(['message.delta', type]);
  await expect(reader.read()).rejects.toBe(stop.signal.reason);
  await closed;
});

test("an error's body is read though the caller closes it, and that does not hold the caller", async () => {
  const { readable, writable } = new TransformStream();
  const { recorder, tap } = setUp(async () => new Response(readable, { status: 503 }));
  await (await tap(PATH, post)).body.cancel();
  await new Blob(['{"error":{"message":"Busy"}}']).stream().pipeTo(writable);
  await vi.waitFor(
    async () =>
      expect((await recorder.events())[2].payload).toMatchObject({ error: { message: 'Busy' } }),
    30_000,
  );
});

test('a failure whose body never comes still stands before its retry', async () => {
  const cancel = vi.fn();
  const replies = [
    new Response(new ReadableStream({ cancel }), { status: 503 }),
    new Response(reply),
  ];
  const { recorder, tap } = setUp(async () => replies.shift());
  await (await tap(PATH, post)).body.cancel();
  await (await tap(PATH, post)).text();
  expect(await typesIn(recorder)).toEqual([...CALL.slice(0, 2), 'model.failed', ...CALL.slice(1)]);
  expect(cancel).toHaveBeenCalledOnce();
});

test('what fetch throws reaches the caller as it is', async () => {
  const error = new TypeError('fetch failed', { cause: new Error('refused') });
  const { recorder, tap } = setUp(() => Promise.reject(error));
  await expect(tap(PATH, post)).rejects.toBe(error);
  expect((await recorder.events())[2].payload.error.message).toBe('fetch failed: refused');
});

test('a call with no session passes, and is told once', async () => {
  const onError = vi.fn();
  const response = new Response(reply);
  const tap = captureFetch(undefined, { onError, fetch: async () => response });
  const recorder = new InMemoryRecorder();
  expect(await tap(PATH, post)).toBe(response);
  await withSession(recorder.session('s'), () => withSession(undefined, () => tap(PATH, post)));
  expect(await recorder.events()).toEqual([]);
  expect(onError.mock.calls).toMatchObject([[{ code: 'CAPTURE_NO_SESSION' }]]);
});

test('a tap over a tap records once', async () => {
  const { recorder, tap } = setUp();
  const url = (await startProvider(completion({ content: 'Ok' }))) + PATH;
  await (await captureFetch(recorder.session('s'), { fetch: tap })(url, post)).text();
  expect(await typesIn(recorder)).toEqual(CALL);
});

test.each([
  ['as it is', (tap) => tap],
  ['and then wrapped', (tap) => (url, init) => tap(url, { ...init })],
  ['and then wrapped by async code', (tap) => async (url, init) => tap(await url, { ...init })],
])('a tap that is made the global fetch, %s, does not call itself', async (_, wrap) => {
  const { recorder, tap } = setUp();
  const url = (await startProvider(...Array(3).fill(completion({ content: 'Ok' })))) + PATH;
  vi.stubGlobal('fetch', wrap(tap));
  onTestFinished(vi.unstubAllGlobals);
  for (const init of [post, {}, post]) await (await fetch(url, init)).text();
  expect(await typesIn(recorder)).toEqual([...CALL, ...CALL]);
});

test('a global fetch that is replaced later, as by a mock, is the one that sends', async () => {
  const { tap } = setUp();
  vi.stubGlobal('fetch', async () => new Response(reply));
  onTestFinished(vi.unstubAllGlobals);
  expect(await (await tap(`http://127.0.0.1:1${PATH}`, post)).text()).toBe(reply);
});

test('the times are those of the call and of its first output', async () => {
  const now = vi.spyOn(performance, 'now').mockReturnValue(1000);
  const frames = [chunk({ role: 'assistant' }), chunk({ content: 'a' }), chunk({}, 'stop')];
  const pull = (controller) => {
    now.mockReturnValue(performance.now() + 100);
    if (frames.length === 0) controller.close();
    else controller.enqueue(Buffer.from(`data: ${JSON.stringify(frames.shift())}\n\n`));
  };
  const { recorder, tap } = setUp(
    async () => new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), STREAM),
  );
  await (await tap(PATH, post)).text();
  now.mockRestore();
  expect(aiOf((await recorder.events())[3])).toMatchObject({
    first_token_ms: 200,
    duration_ms: 400,
  });
});
