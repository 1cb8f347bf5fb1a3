export type { Seen, SeenRequest } from './request.js';
export type { Script, Step } from './script.js';
export { type FaultServer, type InstalledScript, startFaultServer } from './server.js';
