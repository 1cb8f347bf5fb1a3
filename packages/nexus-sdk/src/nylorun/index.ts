// Experimental, like the API that it reads.

export { NylorunClient, type NylorunSession } from './client.js';
export type * from './types.js';
