import { isJsonObject, type JsonObject } from '../../protocol/json-object.js';
import { fitsUtf8 } from '../../protocol/utf8.js';

const MASK = '[masked]';
/** A shorter value, such as the key `test`, would mask ordinary words in a message. */
const MIN_SECRET_BYTES = 8;

const SERVER_KEYS = ['authorization', 'authorization_token', 'headers'];
/** The same and a gateway's own keys, as the AI SDK's options spell them. */
const OPTION_KEYS = ['authorizationToken', 'apiKey', 'byok', ...SERVER_KEYS];

/** Gives the value itself if nothing in it is masked, and otherwise a copy. */
type Mask = (value: unknown, secrets: string[]) => unknown;

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

const hide: Mask = (value, secrets) => {
  for (const text of stringsIn(value)) secrets.push(text);
  return value === null || value === undefined ? value : MASK;
};

function inMembers(maskOf: (key: string) => Mask | undefined): Mask {
  return (value, secrets) => {
    if (!isJsonObject(value)) return value;
    let copy: JsonObject | undefined;
    for (const key of Object.keys(value)) {
      const masked = maskOf(key)?.(value[key], secrets) ?? value[key];
      if (masked !== value[key]) copy = { ...(copy ?? value), [key]: masked };
    }
    return copy ?? value;
  };
}

function inItems(mask: Mask): Mask {
  return (value, secrets) => {
    if (!Array.isArray(value)) return value;
    const items = value.map((item) => mask(item, secrets));
    return items.some((item, at) => item !== value[at]) ? items : value;
  };
}

function atAnyDepth(keys: string[]): Mask {
  const mask: Mask = (value, secrets) => (Array.isArray(value) ? items : members)(value, secrets);
  const members = inMembers((key) => (keys.includes(key) ? hide : mask));
  const items = inItems(mask);
  return mask;
}

const server: Mask = inMembers((key) => {
  // The AI SDK keeps the settings of a provider's own tool under `args`.
  if (key === 'args') return server;
  return SERVER_KEYS.includes(key) ? hide : undefined;
});
const servers = inItems(server);
const listedTools = inItems(inMembers((key) => (key === 'tools' ? servers : undefined)));

const FIELD_MASKS = new Map([
  ['tools', servers],
  ['mcp_servers', servers],
  ['input', listedTools],
  ['output', listedTools],
  ['data_sources', atAnyDepth(['authentication'])],
  ['providerOptions', atAnyDepth(OPTION_KEYS)],
]);

/** Masks the credentials in a request or reply, and adds the strings that it hid to `secrets`. */
export const maskCredentials = inMembers((name) => FIELD_MASKS.get(name)) as (
  body: JsonObject,
  secrets: string[],
) => JsonObject;

/** A provider's error may quote the request, or the key that it refused. */
export function maskSecrets(message: string, secrets: readonly string[]): string {
  return secrets
    .map((secret) => secret.replace(/^Bearer /, ''))
    .filter((secret) => !fitsUtf8(secret, MIN_SECRET_BYTES - 1))
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, MASK), message);
}
