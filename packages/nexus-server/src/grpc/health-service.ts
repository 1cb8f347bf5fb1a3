import { setTimeout as sleep } from 'node:timers/promises';
import { Code, ConnectError, type ServiceImpl } from '@connectrpc/connect';
import { checkHealth, type Service } from '../core/service.js';
import { MeteringService } from './generated/evidence_pb.js';
import { type Health, HealthCheckResponse_ServingStatus as Status } from './generated/health_pb.js';

/** How often a watch asks the database. */
const WATCH_INTERVAL_MS = 5000;

/** Answers as `/healthz` does, and needs no key. */
export function healthService(service: Service): ServiceImpl<typeof Health> {
  async function statusOf(name: string): Promise<Status> {
    if (name !== '' && name !== MeteringService.typeName) return Status.SERVICE_UNKNOWN;
    if (service.stopping.aborted) return Status.NOT_SERVING;
    return checkHealth(service).then(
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
