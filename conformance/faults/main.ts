import { startFaultServer } from './server.js';

const server = await startFaultServer();
console.log(server.url);

// Tied to the parent's pipe, so that it cannot outlive a test run that was killed.
process.stdin.on('end', () => server.close()).resume();
