import { describe, expect, it, vi } from 'vitest';
import { item, serveMock, thrown } from '../../test/support.js';
import { memorySpool, Recorder } from '../index.js';

const { mock, client, record } = serveMock();
const bodies = () => mock.events.map(({ span }) => span.output_preview);

describe('a session', () => {
  it('records each kind of event under its type and schema', async () => {
    const { recorder, session } = record();
    const ids = await session.message({ role: 'user', content: 'Hi' });
    await session.delta({ role: 'assistant', content: 'He', messageId: 'm', model: 'x' });
    await session.modelFailed({ error: 'overloaded' });
    await session.toolCall({ callId: 'c', name: 'find', arguments: { tag: 1 } });
    await session.toolResult({ callId: 'c', result: [] });
    await session.toolResult({ callId: 'c', name: 'find', error: 'gone' });
    await session.record({ type: 'refund', schema: 'shop.v1', payload: null });
    expect(await recorder.close()).toEqual({ accepted: 7, duplicate: 0, rejected: 0, pending: 0 });
    expect(
      mock.events.map((e) => `${e.sequence} ${e.type} ${e.schema} ${e.span.output_preview}`),
    ).toEqual([
      '1 message.completed ai.chat.v1 {"role":"user","content":"Hi"}',
      '2 message.delta ai.chat.v1 {"role":"assistant","content":"He","message_id":"m","model":"x"}',
      '3 model.failed ai.chat.v1 {"error":"overloaded"}',
      '4 tool.called ai.tool.v1 {"call_id":"c","name":"find","arguments":{"tag":1}}',
      '5 tool.completed ai.tool.v1 {"call_id":"c","result":[]}',
      '6 tool.failed ai.tool.v1 {"call_id":"c","name":"find","error":"gone"}',
      '7 refund shop.v1 null',
    ]);
    expect(mock.events[0]).toMatchObject({
      operationId: ids.operationId,
      eventId: ids.eventId,
      span: { span_id: ids.spanId, trace_id: ids.traceId, started_at: ids.occurredAt },
    });
  });

  it('keeps an event as it was when recorded, also with derived IDs', async () => {
    const { recorder } = record();
    const content = ['a'];
    const session = recorder.session('s', { operationId: 'op' });
    session.message({ role: 'user', content, eventId: 'e' });
    content.push('b');
    session.message({ role: 'user', content });
    content.push('c');
    await recorder.flush();
    expect(mock.events.map(({ payload }) => payload)).toMatchObject([
      { content: ['a'] },
      { content: ['a', 'b'] },
    ]);
  });

  it('refuses text cut inside an emoji, and leaves no gap among the others', async () => {
    const { recorder, session } = record();
    const calls = Array.from({ length: 100 }, (_, n) =>
      session.message({ role: 'user', content: '🙂'.slice(0, n === 40 ? 1 : 2) }),
    );
    await expect(calls[40]).rejects.toMatchObject({ path: '/payload/content' });
    await recorder.flush();
    expect(recorder.stats()).toMatchObject({ accepted: 99, refused: 1, pending: 0 });
    expect(mock.events.at(-1)?.sequence).toBe(99);
  });

  it('gives strictly increasing times, though the clock stands still or goes back', async () => {
    const { session } = record();
    const clock = vi.spyOn(Date, 'now').mockReturnValue(5000);
    const calls = Array.from({ length: 1500 }, (_, n) => {
      if (n === 1200) clock.mockReturnValue(1000);
      return session.record({ type: 't', schema: 's' });
    });
    clock.mockRestore();
    const times = (await Promise.all(calls)).map((ids) => ids.occurredAt);
    expect([...new Set(times)].sort()).toEqual(times);
    expect(times.at(-1)).toBe('1970-01-01T00:00:05.001499Z');
  });

  it('makes work that runs twice all duplicates', async () => {
    const run = async () => {
      const { recorder } = record();
      const session = recorder.session('s', { operationId: 'task-7' });
      for (const eventId of ['a', 'b']) {
        await session.message({
          role: 'user',
          content: 1,
          eventId,
          occurredAt: '2026-01-01T00:00:00Z',
        });
      }
      return recorder.close();
    };
    expect(await run()).toMatchObject({ accepted: 2 });
    expect(await run()).toMatchObject({ accepted: 0, duplicate: 2, rejected: 0 });
  });

  it('shares an operation only with sessions of the same customer', async () => {
    const { recorder } = record();
    const sessions = ['acme', 'acme', 'zenith'].map((customerAccountId, n) =>
      recorder.session(`s${n}`, { customerAccountId }),
    );
    await Promise.all(sessions.map((session) => session.record({ type: 't', schema: 's' })));
    await recorder.flush();
    expect(new Set(sessions.map((session) => session.operationId)).size).toBe(2);
    expect(mock.events.map((e) => e.customerAccountId).sort()).toEqual(['acme', 'acme', 'zenith']);
  });

  it('is refused at once for a bad ID', () => {
    const { recorder } = record();
    expect(thrown(() => recorder.session(' s')).reason).toBe('identifier');
    expect(thrown(() => recorder.session('s', { operationId: '..' })).code).toBe('REQUEST_INVALID');
  });
});

describe('session.tool', () => {
  it('returns and throws as its function does, at once if that is synchronous', async () => {
    const { session } = record();
    const [value, error] = [new Map(), new RangeError('no')];
    const fail = () => {
      throw error;
    };
    expect(session.tool({ name: 't' }, () => value)).toBe(value);
    expect(await session.tool({ name: 't' }, async () => value)).toBe(value);
    expect(() => session.tool({ name: 't' }, fail)).toThrow(error);
    await expect(session.tool({ name: 't' }, async () => fail())).rejects.toBe(error);
  });

  it('gives each of several tools its own time and outcome', async () => {
    const { recorder, session } = record();
    const now = vi.spyOn(performance, 'now').mockReturnValue(0);
    const slow = session.tool({ name: 'slow', callId: 'a' }, async () => {
      await session.tool({ name: 'quick', callId: 'b' }, () => Promise.reject()).catch(() => {});
      now.mockReturnValue(1100);
    });
    await slow.finally(() => now.mockRestore());
    await recorder.flush();
    const results = mock.events
      .slice(2)
      .map(({ type, span }) => [type, JSON.parse(span.attributes_json)['nexus.ai']]);
    expect(results).toEqual([
      ['tool.failed', { tool: 'quick', answers: expect.any(String), duration_ms: 0 }],
      ['tool.completed', { tool: 'slow', answers: expect.any(String), duration_ms: 1100 }],
    ]);
  });

  it('runs though the recorder is closed, and tells onError', async () => {
    const { recorder, session, errors } = record();
    await recorder.close();
    expect(session.tool({ name: 't' }, () => 7)).toBe(7);
    await expect
      .poll(() => errors.map(({ code }) => code))
      .toEqual(['RECORDER_CLOSED', 'RECORDER_CLOSED']);
  });
});

describe('the session header', () => {
  it("is read from Headers and from Node's lists, and never from two values", () => {
    const { recorder } = record();
    const value = recorder.session('é').headers()['nexus-session'];
    const read = (headers: never) => recorder.sessionFromHeaders(headers)?.sessionId;
    const given = [new Headers({ 'Nexus-Session': value }), { 'nexus-session': [value] }];
    const bad = [new Headers(), { 'nexus-session': [value, value] }, undefined];
    expect([...given, ...bad].map((each) => read(each as never))).toEqual([
      'é',
      'é',
      undefined,
      undefined,
      undefined,
    ]);
  });
});

describe('capture', () => {
  it('keeps no payload unless asked to', async () => {
    const { recorder, session } = record({ contentCapture: undefined });
    await session.message({ role: 'user', content: 'private' });
    await recorder.flush();
    expect(mock.events).toMatchObject([{ span: { content_capture: 'DISABLED' } }]);
    expect(mock.requests[0]?.body).not.toContain('private');
  });

  it('keeps what redact gives, and no body when it throws', async () => {
    const redact = (payload: unknown, { type }: { type: string }) => {
      if (type === 'bad') throw new Error(`cannot read ${payload}`);
      return '***';
    };
    const { recorder, session, errors } = record({ contentCapture: 'REDACTED', redact });
    for (const type of ['good', 'bad'])
      await session.record({ type, schema: 's', payload: 'private' });
    await recorder.flush();
    expect(bodies()).toEqual(['"***"', undefined]);
    expect(errors).toMatchObject([{ code: 'REDACT_FAILED' }]);
    expect(errors[0]?.cause).toBeUndefined();
  });

  it('needs a spool, and for REDACTED a hook', () => {
    const options = { client: client(), spool: memorySpool(), contentCapture: 'REDACTED' } as const;
    expect(thrown(() => new Recorder(options)).message).toContain('redact');
    expect(thrown(() => new Recorder({ client: client() } as never)).message).toContain('spool');
  });

  it('does not apply to an item built by hand', async () => {
    const { recorder } = record({ contentCapture: 'DISABLED' });
    await recorder.enqueue('op', item());
    await recorder.flush();
    expect(bodies()).toEqual(['{"n":1}']);
  });
});
