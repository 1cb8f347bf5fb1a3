// AWS's binary event stream. A player fills in each message's size and checksums.

import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Framing } from './api.js';

const STRING_HEADER = 7;

function header([name, value]: [string, string]): string {
  return (
    String.fromCharCode(name.length) +
    name +
    String.fromCharCode(STRING_HEADER, 0, value.length) +
    value
  );
}

function message(kind: 'event' | 'exception', name: string, payload: unknown): unknown[] {
  const named = {
    [`:${kind}-type`]: name,
    ':content-type': 'application/json',
    ':message-type': kind,
  };
  const headers = Object.entries(named).map(header).join('');
  const headersSize = String.fromCharCode(0, 0, headers.length >> 8, headers.length & 0xff);
  const crc = { $uint32: 'crc32' };
  return [
    { $uint32: 'size' },
    { $bytes: btoa(headersSize) },
    crc,
    headers,
    { $json: payload },
    crc,
  ];
}

/** A frame is an object with one member, named for its event. */
export const AWS_EVENTS: Framing = {
  type: 'application/vnd.amazon.eventstream',
  chunk(frame) {
    const [name, payload] = Object.entries(frame)[0] as [string, unknown];
    return message('event', name, payload);
  },
  failure(error) {
    const name = /^\w{1,100}$/.exec(String(error.at('__type').value ?? ''))?.[0];
    return message('exception', name ?? 'modelStreamErrorException', error.only('message'));
  },
};

/** Each frame is the model's own, wrapped in a chunk. */
export const AWS_CHUNKS: Framing = {
  ...AWS_EVENTS,
  chunk: (frame) => message('event', 'chunk', { bytes: { $base64: { $json: frame } } }),
};

export function awsError({ message, code }: { message?: unknown; code?: unknown }): JsonObject {
  return { message, ...(code !== undefined && { __type: code }) };
}
