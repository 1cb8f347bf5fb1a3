import { useEffect, useMemo } from 'react';
import type { Reader } from './api.js';
import { BodyStore } from './body-store.js';
import { useObserved } from './observable.js';

/** While the server cannot be reached, one body is asked for this often. */
const PROBE_INTERVAL_MS = 2000;

/** A store of bodies, which starts empty at each reload. The caller renders when one arrives. */
export function useBodies(reader: Reader, reloads: number): BodyStore {
  // biome-ignore lint/correctness/useExhaustiveDependencies: a reload starts from no bodies
  const bodies = useMemo(() => new BodyStore(reader), [reader, reloads]);
  useObserved(bodies.version);
  useEffect(() => {
    const timer = setInterval(bodies.probe, PROBE_INTERVAL_MS);
    return () => {
      clearInterval(timer);
      bodies.want([]);
    };
  }, [bodies]);
  return bodies;
}
