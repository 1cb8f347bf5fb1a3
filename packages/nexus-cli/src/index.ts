// The commands that are clients of a server, and the helpers that every `nexus` command shares.

export { addClientCommands } from './commands/index.js';
export { reportFailure } from './failure.js';
export * from './options.js';
export * from './output.js';
export { transcriptLines } from './show/transcript.js';
