import { decodeChat, decodeNotice, decodeTool, type ReplayView } from '@rainlib/nexus-replay-view';
import type { ReplayAdapter } from './registry.js';

/** The SDK's decoders answer a malformed payload with JSON; throwing lets the console say why. */
export function wellFormed(view: ReplayView): Exclude<ReplayView, { kind: 'json' }> {
  if (view.kind === 'json') throw new TypeError('the payload does not fit its schema');
  return view;
}

export const chatAdapter: ReplayAdapter = {
  id: 'ai-chat',
  schemas: ['ai.chat.v1'],
  decode: (payload) => wellFormed(decodeChat(payload)),
};

export const toolAdapter: ReplayAdapter = {
  id: 'ai-tool',
  schemas: ['ai.tool.v1'],
  decode: (payload) => wellFormed(decodeTool(payload)),
};

export const noticeAdapter: ReplayAdapter = {
  id: 'nexus-notice',
  schemas: ['nexus.notice.v1'],
  decode: (payload) => wellFormed(decodeNotice(payload)),
};
