import { readFileSync } from 'node:fs';
import { readTape } from '@rainlib/nexus-replay-view';
import { expect, onTestFinished, test } from 'vitest';
import { LANGUAGES } from '../../../../conformance/format/vectors.js';
import { parseLines } from '../../releases/fill-store.js';
import { rebuiltCalls, SAMPLE_CALLS } from '../../releases/model-calls.js';
import { REQUESTS, send } from '../../releases/requests.js';
import { startServer } from '../../support/server.js';

test("the requests of the last release's SDKs get the replies that they got then", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  for (const { request, reply } of parseLines(readFileSync(REQUESTS, 'utf8'))) {
    expect(await send(server, request), `${request.method} ${request.path}`).toMatchObject(reply);
  }
  for (const language of LANGUAGES) {
    expect(await rebuiltCalls(server, `calls-${language}`)).toEqual(SAMPLE_CALLS);
    const { steps } = readTape((await server.run(['tape', `calls-${language}`])).stdout);
    const played = steps
      .filter((step) => 'call' in step)
      .map(({ request, reply }) => ({
        request: request.body,
        reply: reply.body,
      }));
    expect(played).toEqual(SAMPLE_CALLS);
  }
});
