// Runs the real server for the Go tests: prints where it is, restarts it for each line of input,
// and stops it when the input ends.
import { createInterface } from 'node:readline';
import { startServer } from '../../../e2e/support/server.js';

const server = await startServer({ args: process.argv.slice(2) });
const { url, key, grpcAddress } = server;
console.log(JSON.stringify({ url, key, grpcAddress }));
for await (const _ of createInterface(process.stdin)) {
  await server.restart();
  console.log('restarted');
}
await server.stop();
