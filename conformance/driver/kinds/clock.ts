import { IdSource } from '../../../packages/nexus-sdk/src/session/ids.js';
import type { Input } from '../../format/kinds.js';
import { withClock } from '../with-clock.js';

export function runClock({ readings_ms }: Input<'clock'>): Promise<unknown> {
  const ids = new IdSource();
  const clock = { now: 0 };
  return withClock(clock, () => ({
    timestamps: readings_ms.map((reading) => {
      clock.now = reading;
      return ids.timestamp();
    }),
  }));
}
