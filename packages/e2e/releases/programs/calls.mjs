// `SESSION SPOOL CLOSE_MS PROVIDER_URL REQUEST...` sends each request through the tap, as calls.py
// and calls.go do.
import { NexusClient, Recorder } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';
import { openSpool } from '@rainlib/nexus-sdk/spool';

const [sessionId, path, closeMs, url, ...requests] = process.argv.slice(2);
const spool = openSpool(path);
const recorder = new Recorder({ client: new NexusClient(), spool, contentCapture: 'FULL' });
const tap = captureFetch(recorder.session(sessionId, { customerAccountId: 'ada' }));
for (const body of requests) await (await tap(url, { method: 'POST', body })).text();
await recorder.close({ timeoutMs: Number(closeMs) });
