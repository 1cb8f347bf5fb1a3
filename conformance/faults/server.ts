import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { Player } from './player.js';
import { readRequest, type Seen } from './request.js';
import { type Script, scriptSchema } from './script.js';

export interface InstalledScript {
  /** The base URL to give a client. */
  url: string;
  seen(): Seen;
  /** Plays another script at the same URL. */
  replace(script: Script): void;
}

export interface FaultServer {
  url: string;
  install(script: Script): InstalledScript;
  close(): Promise<void>;
}

/** Starts a loopback server that answers as its scripts say. README.md has the format. */
export async function startFaultServer(): Promise<FaultServer> {
  const players: Player[] = [];
  const server = createServer((request, response) => {
    // A client that left, or an upstream that is down, ends as a broken connection.
    route(request, response).catch(() => response.destroy());
  });
  // Only a script may break a connection: closing an idle one could cost a client an attempt.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, area, id, target = ''] =
      /^\/(play|scripts)(?:\/(\d+))?(.*)$/.exec(`${request.url}`) ?? [];
    const player = players[Number(id)];
    const reply = (status: number, body: unknown) => {
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    };
    if (area === 'play' && player)
      return player.answer(await readRequest(request, target), response);
    if (area !== 'scripts' || (id && !player)) return reply(404, { message: 'No such script.' });
    if (player && request.method === 'GET') return reply(200, player.seen());

    const script = scriptSchema.safeParse(await json(request).catch(() => undefined));
    if (!script.success) return reply(400, { message: z.prettifyError(script.error) });
    player?.load(script.data);
    const index = id ?? players.push(new Player(script.data)) - 1;
    reply(200, { url: `${url}/play/${index}`, seen_url: `${url}/scripts/${index}` });
  }

  return {
    url,
    install(script) {
      const player = new Player(scriptSchema.parse(script));
      return {
        url: `${url}/play/${players.push(player) - 1}`,
        seen: () => player.seen(),
        replace: (next) => player.load(scriptSchema.parse(next)),
      };
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
