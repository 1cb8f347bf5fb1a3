import type { ReplayView } from '@rainlib/nexus-replay-view';

/** Turns the bodies of some schemas into views. docs/console.md says how to write one. */
export interface ReplayAdapter {
  id: string;
  /** Exact names, each ending in its version: `acme.refund.v1`, `acme.refund/2`. */
  schemas: readonly string[];
  /** Pure. It may throw, and the body is then shown as JSON. */
  decode(payload: unknown): ReplayView;
}

export interface Decoded {
  view: ReplayView;
  /** Why the view is the original JSON. */
  fallback?: 'unknown_schema' | 'decode_failed';
}

export type Decoder = (schema: string, payload: unknown) => Decoded;

const VERSIONED_SCHEMA = /(\.v|\/)\d+$/;

/** Throws if two adapters share an ID or a schema, or if a schema has no version. */
export function registerAdapters(adapters: readonly ReplayAdapter[]): Decoder {
  const ids = new Set<string>();
  const bySchema = new Map<string, ReplayAdapter>();
  for (const adapter of adapters) {
    if (ids.has(adapter.id)) throw new Error(`Adapter "${adapter.id}" is registered twice`);
    ids.add(adapter.id);
    for (const schema of adapter.schemas) {
      if (!VERSIONED_SCHEMA.test(schema)) {
        throw new Error(`Schema "${schema}" must end in a version, such as ".v1"`);
      }
      const owner = bySchema.get(schema);
      if (owner) {
        throw new Error(`Schema "${schema}" is claimed by "${owner.id}" and "${adapter.id}"`);
      }
      bySchema.set(schema, adapter);
    }
  }

  return (schema, payload) => {
    const original: ReplayView = { kind: 'json', value: payload };
    const adapter = bySchema.get(schema);
    if (!adapter) return { view: original, fallback: 'unknown_schema' };
    try {
      return { view: adapter.decode(deepFreeze(payload)) };
    } catch {
      return { view: original, fallback: 'decode_failed' };
    }
  };
}

/** The inspector shows the same value that an adapter gets, so the adapter must not change it. */
function deepFreeze(value: unknown): unknown {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}
