import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { fromJson } from '@bufbuild/protobuf';
import { Code, ConnectError, createContextKey, type ServiceImpl } from '@connectrpc/connect';
import { authorize, type Caller } from '../core/access/caller.js';
import { claimOf } from '../core/ingest/ownership.js';
import { reportBatch } from '../core/ingest/reports.js';
import { RPC_CODES } from '../core/refusal.js';
import { explain, type Service } from '../core/service.js';
import {
  type BatchReportEvidenceRequest,
  EvidenceAckSchema,
  type EvidenceFrame,
  MeteringService,
  type Span,
} from './generated/evidence_pb.js';
import { type Health, HealthCheckResponse_ServingStatus as Status } from './generated/health_pb.js';

/** Tells the listener that a message's bytes are free again. */
export const MESSAGE_ANSWERED = createContextKey<() => void>(() => {});

export function callError(service: Service, error: unknown): ConnectError {
  if (error instanceof ConnectError) return error;
  const requestId = randomUUID();
  const { message, status, code } = explain(service, error, requestId);
  service.log.info({ request_id: requestId, route: 'grpc', status, code }, 'request');
  service.metrics?.countRefusal(code);
  const trailers = { 'nexus-error-code': code, 'x-request-id': requestId };
  return new ConnectError(message, RPC_CODES[status], trailers);
}

/** @throws ConnectError */
export function authorizeCall(service: Service, header: Headers): Promise<Caller> {
  return authorize(service, (name) => header.get(name), 'metering.report').catch((error) => {
    throw callError(service, error);
  });
}

function restSpan(span: Span): Record<string, unknown> {
  return {
    trace_id: span.traceId,
    span_id: span.spanId,
    parent_span_id: span.parentSpanId || undefined,
    span_key: span.spanKey,
    name: span.name,
    kind: span.kind,
    status: span.status,
    sequence_no: Number(span.sequenceNo),
    started_at: span.startedAt,
    ended_at: span.endedAt || undefined,
    attributes_json: span.attributesJson || undefined,
    content_capture: span.contentCapture || undefined,
    output_preview: span.outputPreview,
    output_digest: span.outputDigest || undefined,
  };
}

/** Translates messages to what REST would have sent, and back. */
export function evidenceService(service: Service): ServiceImpl<typeof MeteringService> {
  async function report(caller: Caller, batch: BatchReportEvidenceRequest | EvidenceFrame) {
    const started = performance.now();
    const target = {
      operation_id: batch.operationId,
      customer_account_id: batch.customerAccountId,
    };
    const ack = await reportBatch(service, claimOf(caller, target), {
      items: batch.items.map(({ eventKey, span }) => ({
        event_key: eventKey,
        span: span && restSpan(span),
      })),
      compact_ack: batch.compactAck,
    });
    service.metrics?.timeRequest('grpc', 200, performance.now() - started);
    return fromJson(EvidenceAckSchema, ack);
  }

  async function answerFrame(caller: Caller, frame: EvidenceFrame) {
    try {
      return { case: 'ack', value: await report(caller, frame) } as const;
    } catch (error) {
      const requestId = randomUUID();
      const { code, message, retryable, status } = explain(service, error, requestId);
      service.metrics?.countRefusal(code);
      return { case: 'error', value: { code, message, retryable, status, requestId } } as const;
    }
  }

  return {
    async batchReportEvidence(request, { requestHeader, values }) {
      try {
        return await report(await authorizeCall(service, requestHeader), request);
      } catch (error) {
        throw callError(service, error);
      } finally {
        values.get(MESSAGE_ANSWERED)();
      }
    },

    async *streamEvidence(frames, { requestHeader, values }) {
      for await (const frame of frames) {
        // Again for each frame, or a revoked key could report for as long as its stream lives.
        const caller = await authorizeCall(service, requestHeader);
        const result = await answerFrame(caller, frame);
        values.get(MESSAGE_ANSWERED)();
        yield { streamId: frame.streamId, sequence: frame.sequence, result };
      }
    },
  };
}

/** How often a watch asks the database. */
const WATCH_INTERVAL_MS = 5000;

/** Answers as `/healthz` does, and needs no key. */
export function healthService(service: Service): ServiceImpl<typeof Health> {
  async function statusOf(name: string): Promise<Status> {
    if (name !== '' && name !== MeteringService.typeName) return Status.SERVICE_UNKNOWN;
    if (service.stopping.aborted) return Status.NOT_SERVING;
    return service.store.ping().then(
      () => Status.SERVING,
      () => Status.NOT_SERVING,
    );
  }

  return {
    async check({ service: name }) {
      const status = await statusOf(name);
      if (status !== Status.SERVICE_UNKNOWN) return { status };
      throw new ConnectError('no service has this name', Code.NotFound);
    },

    async *watch({ service: name }, context) {
      const signal = AbortSignal.any([context.signal, service.stopping]);
      for (let last: Status | undefined; !context.signal.aborted; ) {
        const isLast = service.stopping.aborted;
        const status = await statusOf(name);
        if (status !== last) yield { status };
        if (isLast) return;
        last = status;
        await sleep(WATCH_INTERVAL_MS, undefined, { signal }).catch(() => {});
      }
    },
  };
}
