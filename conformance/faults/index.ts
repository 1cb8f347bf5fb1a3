export type { Script, Step } from './script.js';
export { type FaultServer, startFaultServer } from './server.js';
