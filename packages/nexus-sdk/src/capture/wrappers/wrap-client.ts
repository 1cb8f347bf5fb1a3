import type { JsonObject } from '../../protocol/json-object.js';
import type { ModelApi } from '../apis/model-api.js';
import { type CaptureOptions, Faults, type SessionSource } from '../calls/options.js';
import { type Method, recordingCreate, recordingLook, type Wrapping } from './wrap-method.js';

/** The methods of a client that reach a model, nested as the client nests them. */
export type Resources = {
  [member: string]: Resources | ModelApi | 'retrieve' | 'cancel' | 'unreadable';
};

/** The client behind each view, so that wrapping a view again records each call once. */
const originals = new WeakMap<object, object>();

function wrapMethod(method: Method, kind: Resources[string], wrapping: Wrapping): Method {
  if (kind === 'retrieve') return recordingLook(method, 2, wrapping);
  if (kind === 'cancel') return recordingLook(method, 1, wrapping);
  if (kind !== 'unreadable') return recordingCreate(method, kind as ModelApi, wrapping);
  return function (...given) {
    wrapping.faults.tellOnce('CAPTURE_UNSUPPORTED', 'legacy completions are not recorded');
    return method.apply(this, given);
  };
}

/**
 * A view of a client that records its model calls. Calls on the client itself stay unrecorded, so
 * one client can serve many sessions at once.
 */
export function wrapClient<Client extends object>(
  given: Client,
  resources: Resources,
  source: SessionSource,
  options: CaptureOptions,
): Client {
  const client = (originals.get(given) ?? given) as Client & JsonObject;
  const wrapping = { client, source, faults: new Faults(options), keepsBodies: !!options.requests };
  const overlays = new Map<string | symbol, unknown>();
  const view = new Proxy(client, {
    get(target, key) {
      if (overlays.has(key)) return overlays.get(key);
      const value: unknown = Reflect.get(target, key);
      // Methods need the client itself, which holds the private fields. Classes stay unbound.
      const isMethod =
        typeof value === 'function' && key !== 'constructor' && !Object.hasOwn(target, key);
      return isMethod ? value.bind(target) : value;
    },
  });

  function overlay(member: unknown, node: Resources[string]): unknown {
    if (typeof member === 'function') return wrapMethod(member as Method, node, wrapping);
    const resource = member as JsonObject;
    // Helpers such as `stream`, `parse` and `runTools` reach `create` through the resource's client.
    const links = Object.keys(resource).filter((key) => resource[key] === client);
    const members = [...links.map((key) => [key, view]), ...children(resource, node as Resources)];
    return Object.assign(Object.create(resource), Object.fromEntries(members));
  }

  function children(parent: JsonObject, tree: Resources): [string, unknown][] {
    return Object.entries(tree)
      .filter(([name]) => parent[name])
      .map(([name, node]) => [name, overlay(parent[name], node)]);
  }

  for (const [name, resource] of children(client, resources)) overlays.set(name, resource);
  const { withOptions } = client;
  if (typeof withOptions === 'function') {
    overlays.set('withOptions', (changes: unknown) =>
      wrapClient(withOptions.call(client, changes), resources, source, options),
    );
  }
  originals.set(view, client);
  return view;
}
