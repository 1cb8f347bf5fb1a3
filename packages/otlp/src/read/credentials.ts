// Capture's rules decide what is a credential. This brings a span's attributes into the shape that
// those rules read.

import {
  type JsonObject,
  maskCredentials,
  maskKeyShapes,
  maskSecrets,
  secretsOutsideBody,
} from '@rainlib/nexus-sdk/internal';
import type { Content, Part, Thrown } from '../part.js';
import type { Attributes } from '../wire/records.js';
import { SpanReader } from './span-reader.js';
import { below, textOf } from './values.js';

/** Where libraries put a request's headers and its address. Nexus keeps neither. */
const HEADER_PREFIXES = ['http.request.header.', 'ai.request.headers.'];
const URL_ATTRIBUTES = ['url.full', 'http.url'];
/** Masking reads the message once for each secret, so past this product the message is left out. */
const MAX_MASKING_WORK = 100_000_000;
/** No credential is nested deeper in a setting's name. */
const MAX_NAME_PARTS = 8;

/** A setting may be flattened into a dotted name, or be JSON text. It changes only if it is masked. */
export function maskSettings(settings: JsonObject = {}, secrets: string[]): JsonObject {
  const reader = new SpanReader();
  const entries = Object.entries(settings).map(([name, given]) => {
    const path = name.split('.', MAX_NAME_PARTS);
    const nested = path.reduceRight((inner, key) => ({ [key]: inner }), reader.loose(given));
    const masked = maskCredentials(nested as JsonObject, secrets);
    if (masked === nested) return [name, given];
    const within = (outer: unknown, key: string) =>
      typeof outer === 'string' ? outer : (outer as JsonObject)[key];
    return [name, path.reduce(within, masked)];
  });
  return Object.fromEntries(entries);
}

/** What an error might quote of a call's request. */
function secretsOfRequest({ request, tools, settings }: Content): string[] {
  const secrets: string[] = [];
  maskCredentials({ ...request?.body }, secrets);
  maskCredentials({ tools }, secrets);
  maskSettings(settings, secrets);
  return secrets;
}

export function secretsOfAttributes(attributes: Attributes): string[] {
  const url = URL_ATTRIBUTES.map((key) => textOf(attributes.get(key))).find(Boolean);
  const headers = HEADER_PREFIXES.flatMap((prefix) => [...below(attributes, prefix)]);
  return secretsOutsideBody(url ?? '', headers);
}

export function maskError(text: string | undefined, secrets: string[]): string | undefined {
  if (text === undefined || text.length * secrets.length > MAX_MASKING_WORK) return undefined;
  return maskSecrets(text, secrets);
}

/** A span seldom has the key that a model's provider refused, so that is known by its shape. */
export function maskModelError(content: Content, parts: Part[]): Thrown {
  const secrets = parts.flatMap((part) => secretsOfRequest(part.content));
  const [name, message] = [content.error?.name, content.error?.message].map((text) => {
    const masked = maskError(text, secrets);
    return masked && maskKeyShapes(masked);
  });
  return { name, message };
}
