import { once } from 'node:events';
import { connect } from 'node:http2';
import { create, fromJson, type JsonValue, toBinary } from '@bufbuild/protobuf';
import { Code, type ConnectError, createClient } from '@connectrpc/connect';
import { createWritableIterable } from '@connectrpc/connect/protocol';
import { createGrpcTransport, Http2SessionManager } from '@connectrpc/connect-node';
import type { Span } from '@rainlib/nexus-sdk';
import { expect, it, onTestFinished } from 'vitest';
import { revokeKey } from '../src/core/access/keys.js';
import {
  BatchReportEvidenceRequestSchema,
  type EvidenceFrame,
  EvidenceFrameSchema,
  MeteringService,
  SpanSchema,
} from '../src/grpc/generated/evidence_pb.js';
import {
  Health,
  HealthCheckResponse_ServingStatus as Status,
} from '../src/grpc/generated/health_pb.js';
import { capItems } from '../src/grpc/inflow.js';
import type { RunningServer } from '../src/server.js';
import type { Api } from './support/api.js';
import { event, range, snapshot, spanId } from './support/events.js';
import { onEachServer, onOneServer } from './support/harness.js';
import { waitUntilHeld } from './support/metrics.js';

const PREFIX_BYTES = 5;

const item = (span: Span, eventKey = span.span_id) => ({
  eventKey,
  span: fromJson(SpanSchema, span as unknown as JsonValue),
});

function dial({ grpcAddress }: RunningServer, api: Api) {
  const baseUrl = `http://${grpcAddress}`;
  const sessionManager = new Http2SessionManager(baseUrl);
  onTestFinished(() => sessionManager.abort());
  const client = createClient(MeteringService, createGrpcTransport({ baseUrl, sessionManager }));
  const headers = { authorization: `Bearer ${api.issued.key}` };
  return {
    batch: (request: object) =>
      client.batchReportEvidence({ operationId: 'op', ...request }, { headers }),
    stream() {
      const frames = createWritableIterable<EvidenceFrame>();
      const replies = client.streamEvidence(frames, { headers })[Symbol.asyncIterator]();
      return {
        next: async () => (await replies.next()).value,
        send: (frame: object) =>
          void frames
            .write(create(EvidenceFrameSchema, { operationId: 'op', ...frame }))
            .catch(String),
      };
    },
  };
}

/** Sends bytes that no client library would, and gives the status of the call. */
async function rawCall(server: RunningServer, api: Api, message: Uint8Array, missing = 0) {
  const session = connect(`http://${server.grpcAddress}`);
  onTestFinished(() => session.destroy());
  const stream = session.request({
    ':method': 'POST',
    ':path': '/nexus.metering.v1.MeteringService/BatchReportEvidence',
    'content-type': 'application/grpc',
    authorization: `Bearer ${api.issued.key}`,
  });
  const head = Buffer.alloc(PREFIX_BYTES);
  head.writeUInt32BE(message.length + missing, 1);
  stream.resume().write(Buffer.concat([head, message]));
  if (missing === 0) stream.end();
  const [trailers] = await once(stream, 'trailers');
  return Number(trailers['grpc-status']);
}

async function failure(call: Promise<unknown>) {
  const error = (await call.catch((caught) => caught)) as ConnectError;
  return [error.code, error.metadata.get('nexus-error-code')];
}

onEachServer(
  (nexus) => {
    it('stores what REST would, so that each sees the other as a duplicate', async () => {
      const api = await nexus.caller();
      const spans = [
        event(1, { payload: '会话\0' }),
        event(2, { payload: undefined }),
        snapshot(3),
      ];
      await api.store([event(4)]);
      const ack = await dial(nexus.server, api).batch({
        items: [...spans, event(4)].map((span) => item(span, `\ufeff${span.span_id} `)),
      });
      expect(ack).toMatchObject({ acceptedCount: 3, duplicateCount: 1, compacted: false });
      expect(ack.acknowledgements[0]?.eventKey).toBe(`\ufeff${spanId(1)} `);
      for (const span of spans) expect((await api.report(span)).body.duplicate).toBe(true);
    });

    it('fails a call with a gRPC status and the code of the protocol', async () => {
      const api = await nexus.caller({ customer: 'acme' });
      const items = [item(event(1))];
      const call = (caller: Api, more = {}) => dial(nexus.server, caller).batch({ items, ...more });
      await call(api);
      const denied = [Code.PermissionDenied, 'PERMISSION_DENIED'];
      const viewer = await nexus.caller({ permissions: ['metering.view'] });
      expect(await failure(call(viewer))).toEqual(denied);
      expect(await failure(call(api, { customerAccountId: 'rival' }))).toEqual(denied);
      const rival = await nexus.caller({ ...api.named, customer: 'rival' });
      expect(await failure(call(rival))).toEqual([Code.PermissionDenied, 'OPERATION_NOT_OWNED']);
      const empty = call(api, { items: [] });
      expect(await failure(empty)).toEqual([Code.InvalidArgument, 'REQUEST_INVALID']);

      const elsewhere = await nexus.caller({ ...api.named, environment: 'test' });
      expect(await call(elsewhere)).toMatchObject({ acceptedCount: 1 });
      expect(await api.events()).toHaveLength(1);
    });

    it('takes a message of 4 MiB, and not a byte more', async () => {
      const api = await nexus.caller();
      const message = (last: number) => {
        const sizes = [1_048_574, 1_048_574, 1_048_574, last];
        const items = sizes.map((size, n) => item(event(n + 1, { payload: 'x'.repeat(size) })));
        const request = create(BatchReportEvidenceRequestSchema, { operationId: 'op', items });
        return toBinary(BatchReportEvidenceRequestSchema, request);
      };
      const fitting = 1_000_000 + 4_194_304 - message(1_000_000).length;
      const { batch } = dial(nexus.server, api);
      const items = range(5).map((n) => item(event(n, { payload: 'x'.repeat(1_000_000) })));
      expect((await failure(batch({ items })))[0]).toBe(Code.ResourceExhausted);
      expect(await rawCall(nexus.server, api, message(fitting + 1))).toBe(Code.ResourceExhausted);
      expect(await rawCall(nexus.server, api, message(fitting))).toBe(0);
      expect(await api.events()).toHaveLength(4);
    });

    it('answers the standard health service without a key, until it stops', async () => {
      const server = await nexus.start();
      const baseUrl = `http://${server.grpcAddress}`;
      const sessionManager = new Http2SessionManager(baseUrl);
      onTestFinished(() => sessionManager.abort());
      const health = createClient(Health, createGrpcTransport({ baseUrl, sessionManager }));
      for (const service of ['', MeteringService.typeName]) {
        expect(await health.check({ service })).toMatchObject({ status: Status.SERVING });
      }
      expect((await failure(health.check({ service: 'other' })))[0]).toBe(Code.NotFound);
      const seen: Status[] = [];
      for await (const { status } of health.watch({})) {
        seen.push(status);
        void server.close();
      }
      expect(seen).toEqual([Status.SERVING, Status.NOT_SERVING]);
    });

    it('answers frames in order, echoing a rejected one and going on', async () => {
      const { send, next } = dial(nexus.server, await nexus.caller()).stream();
      const sequence = 2n ** 64n - 1n;
      send({ streamId: 'a', sequence: 1n, items: [item(event(1))] });
      send({ streamId: ' b ', sequence, operationId: '', items: [item(event(2))] });
      send({ items: [item(event(1)), item(event(2)), { eventKey: 'no span' }], compactAck: true });
      expect(await next()).toMatchObject({ streamId: 'a', sequence: 1n, result: { case: 'ack' } });
      expect(await next()).toMatchObject({
        streamId: ' b ',
        sequence,
        result: {
          case: 'error',
          value: { code: 'REQUEST_INVALID', status: 400, retryable: false },
        },
      });
      expect((await next()).result.value).toMatchObject({
        acknowledgements: [{ duplicate: true }, { errorCode: 'REQUEST_INVALID' }],
        acceptedCount: 1,
        compacted: true,
      });
    });

    it('counts only the frame in hand against the bytes in flight', async () => {
      const server = await nexus.start({ maxInflightBytes: 2_000_000, metrics: true });
      // Alone in the server, a message may pass the budget.
      rawCall(server, await nexus.caller(), Buffer.alloc(9), 1).catch(String);
      await waitUntilHeld(server, PREFIX_BYTES + 9);
      const { send, next } = dial(server, await nexus.caller()).stream();
      for (const n of range(4)) send({ items: [item(event(n, { payload: 'x'.repeat(700_000) }))] });
      for (const _ of range(4)) expect((await next()).result.case).toBe('ack');
      send({ items: range(3, 5).map((n) => item(event(n, { payload: 'x'.repeat(700_000) }))) });
      expect(await failure(next())).toEqual([Code.Unavailable, 'UNAVAILABLE']);
    });

    it('ends a stream when its key is revoked', async () => {
      const api = await nexus.caller();
      const { send, next } = dial(nexus.server, api).stream();
      send({ items: [item(event(1))] });
      await next();
      await revokeKey(nexus.store, 'tester', api.issued.id);
      send({ items: [item(event(2))] });
      expect(await failure(next())).toEqual([Code.Unauthenticated, 'UNAUTHENTICATED']);
    });

    it('ends an idle stream when it shuts down', async () => {
      const server = await nexus.start();
      const { send, next } = dial(server, await nexus.caller()).stream();
      send({ items: [item(event(1))] });
      await next();
      const ended = failure(next());
      await server.close();
      expect(await ended).toEqual([Code.Unavailable, 'UNAVAILABLE']);
    });
  },
  { grpcPort: 0 },
);

onOneServer(
  (nexus) => {
    it('refuses bad UTF-8 and does not repair it', async () => {
      const api = await nexus.caller();
      const items = [item(event(1, { payload: 'HERE' }))];
      const request = create(BatchReportEvidenceRequestSchema, { operationId: 'op', items });
      const bytes = Buffer.from(toBinary(BatchReportEvidenceRequestSchema, request));
      bytes[bytes.indexOf('HERE')] = 0xff;
      // The status that gRPC gives to any message that does not parse.
      expect(await rawCall(nexus.server, api, bytes)).toBe(Code.Internal);
      expect(await api.events()).toEqual([]);
    });

    it('refuses a flood of items as it does 101, and echoes the fields that follow them', async () => {
      const api = await nexus.caller();
      // Field 3, of length 0: an empty item.
      const flood = Buffer.alloc(4_194_304, Buffer.from([0x1a, 0]));
      expect(capItems(flood, 3)).toHaveLength(202);
      expect(capItems(Buffer.concat([flood, Buffer.from([0x20, 1])]), 3).at(-2)).toBe(0x20);
      expect(await rawCall(nexus.server, api, flood)).toBe(Code.InvalidArgument);
      expect(await rawCall(nexus.server, api, flood.subarray(0, -1))).toBe(Code.Internal);
      const { send, next } = dial(nexus.server, api).stream();
      send({ sequence: 7n, items: Array(5000).fill({}) });
      expect(await next()).toMatchObject({ sequence: 7n, result: { value: { status: 400 } } });
    });

    it('gives up on a message that never finishes', async () => {
      const server = await nexus.start({ requestTimeoutMs: 100 });
      expect(await rawCall(server, await nexus.caller(), Buffer.alloc(9), 1)).toBe(
        Code.Unavailable,
      );
    });
  },
  { grpcPort: 0 },
);
