import { chatAdapter, noticeAdapter, toolAdapter } from './ai.js';
import { anthropicAdapter, langChainAdapter, openAIAdapter } from './native.js';
import { nylorunAdapter } from './nylorun.js';
import { type Decoder, registerAdapters } from './registry.js';

export const decodeBody: Decoder = registerAdapters([
  chatAdapter,
  toolAdapter,
  noticeAdapter,
  openAIAdapter,
  anthropicAdapter,
  langChainAdapter,
  nylorunAdapter,
]);
