import { once } from 'node:events';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';
import type { Api } from './api.js';

/** A connection that the test writes by hand. `reply` is all that came, once it has closed. */
export function open({ url }: Api) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').setEncoding('utf8');
  onTestFinished(() => void socket.destroy());
  let text = '';
  socket.on('data', (chunk) => {
    text += chunk;
  });
  return { socket, reply: once(socket, 'close').then(() => text, String) };
}

export function batchHead(api: Api, bytes: number): string {
  const line = 'POST /v1/metering/operations/op/evidence:batchReport HTTP/1.1\r\nHost: nexus';
  return `${line}\r\nAuthorization: Bearer ${api.issued.key}\r\nContent-Length: ${bytes}\r\n\r\n`;
}
