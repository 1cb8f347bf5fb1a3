import { useEffect, useMemo, useSyncExternalStore } from 'react';
import type { Reader } from './api.js';
import { BodyStore } from './body-store.js';

/** A store for the bodies of `listing`. The caller renders again whenever one arrives. */
export function useBodies(reader: Reader, listing: unknown): BodyStore {
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new listing starts from no bodies
  const bodies = useMemo(() => new BodyStore(reader), [reader, listing]);
  useSyncExternalStore(bodies.subscribe, bodies.version);
  useEffect(() => () => bodies.want([]), [bodies]);
  return bodies;
}
