import type { JsonObject } from '@rainlib/nexus-sdk/internal';
import type { Place, ProviderApi } from './api.js';
import { AWS_EVENTS, awsError } from './aws-events.js';

const STOP = ['stopReason', 'additionalModelResponseFields'];

/** What opens a block, if anything does, and the deltas that fill it. */
function filling(block: Place): [JsonObject | undefined, JsonObject[]] {
  const [kind = ''] = block.keys();
  const inner = block.at(kind);
  const texts = (text: Place) => text.pieces().map((piece) => ({ text: piece }));
  if (kind === 'text') return [undefined, texts(inner)];
  if (kind === 'toolUse') {
    const pieces = inner.at('input').pieces();
    return [{ toolUse: inner.without('input') }, pieces.map((input) => ({ toolUse: { input } }))];
  }
  if (kind === 'toolResult') {
    const deltas = inner
      .at('content')
      .items()
      .map(({ ref }) => ({ toolResult: [ref] }));
    return [{ toolResult: inner.without('content') }, deltas];
  }
  if (kind === 'citationsContent') {
    const cited = inner
      .at('citations')
      .items()
      .map(({ ref }) => ({ citation: ref }));
    return [undefined, [...texts(inner.at('content').at(0).at('text')), ...cited]];
  }
  const reasoning = inner.at('reasoningText');
  if (!reasoning.isGiven) return [undefined, [block.without()]];
  const signed = reasoning.at('signature').isGiven ? [reasoning.only('signature')] : [];
  return [undefined, [...texts(reasoning.at('text')), ...signed].map((each) => ({ [kind]: each }))];
}

function blockFrames(block: Place, contentBlockIndex: number): JsonObject[] {
  const [start, deltas] = filling(block);
  return [
    ...(start ? [{ contentBlockStart: { contentBlockIndex, start } }] : []),
    ...deltas.map((delta) => ({ contentBlockDelta: { contentBlockIndex, delta } })),
    { contentBlockStop: { contentBlockIndex } },
  ];
}

export const converse: ProviderApi = {
  names: ['bedrock.converse'],
  fields: { toolHolders: ['toolSpec'], cacheMarkers: ['cachePoint'], drawn: ['toolUseId'] },
  framing: () => AWS_EVENTS,
  frames: (reply) => [
    { messageStart: { role: 'assistant' } },
    ...reply.at('output').at('message').at('content').items().flatMap(blockFrames),
    { messageStop: reply.only(...STOP) },
    { metadata: reply.without('output', ...STOP) },
  ],
  begun: (text) => ({ output: { message: { role: 'assistant', content: [{ text }] } } }),
  errorBody: awsError,
};
