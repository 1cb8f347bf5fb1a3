import type { JsonObject } from '../../protocol/json-object.js';
import { type CaptureOptions, ModelCall, type SessionSource } from './model-call.js';
import type { ProviderApi } from './provider-api.js';
import { watchResult } from './watch-result.js';

/** The resources of a client whose `create` calls a model, nested as the client nests them. */
export type ApiTree = { [resource: string]: ApiTree | ProviderApi };

type Create = (this: unknown, request: JsonObject, ...rest: unknown[]) => Promise<unknown>;

/** The client behind each view, so that wrapping a view again records each call once. */
const originals = new WeakMap<object, object>();

function isApi(node: ApiTree | ProviderApi): node is ProviderApi {
  return typeof node.mapReply === 'function';
}

function recording(
  create: Create,
  api: ProviderApi,
  source: SessionSource,
  options: CaptureOptions,
): Create {
  return function (request, ...rest) {
    const call = new ModelCall(options);
    call.start(source, request, () => ({ ...api.readPrompt(request), model: request.model }));
    try {
      let result = create.call(this, request, ...rest);
      call.guard(() => {
        result = watchResult(result, call, api);
      });
      return result;
    } catch (error) {
      call.fail(error);
      throw error;
    }
  };
}

/**
 * A view of a client that records its model calls. The client is left as it is, so one client can
 * serve many sessions at once.
 */
export function wrapClient<Client extends object>(
  given: Client,
  apis: ApiTree,
  source: SessionSource,
  options: CaptureOptions,
): Client {
  const client = (originals.get(given) ?? given) as Client & JsonObject;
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

  function overlay(resource: JsonObject, node: ApiTree | ProviderApi): JsonObject {
    const copy: JsonObject = Object.create(resource);
    // Helpers such as `stream`, `parse` and `runTools` reach `create` through this field.
    copy._client = view;
    if (isApi(node)) copy.create = recording(resource.create as Create, node, source, options);
    else Object.assign(copy, Object.fromEntries(overlayChildren(resource, node)));
    return copy;
  }

  function overlayChildren(parent: JsonObject, tree: ApiTree): [string, JsonObject][] {
    return Object.entries(tree)
      .filter(([name]) => parent[name])
      .map(([name, node]) => [name, overlay(parent[name] as JsonObject, node)]);
  }

  for (const [name, resource] of overlayChildren(client, apis)) overlays.set(name, resource);
  const { withOptions } = client;
  if (typeof withOptions === 'function') {
    overlays.set('withOptions', (changes: unknown) =>
      wrapClient(withOptions.call(client, changes), apis, source, options),
    );
  }
  originals.set(view, client);
  return view;
}
