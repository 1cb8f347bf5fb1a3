import { fieldsIn, isJsonObject, type JsonObject, objectsIn } from '@rainlib/nexus-sdk/internal';
import { textBlock, thinkingBlock, UnnamedCalls } from '../content.js';
import type { TranscriptFormat, Turn } from '../format.js';
import type { Notes } from '../notes.js';
import { isGiven } from '../values.js';

/** The metadata in which a message lists what was searched for, found and cited. */
const SOURCE_FIELDS = [
  'search_queries',
  'search_result_groups',
  'content_references',
  'citations',
  '_cite_metadata',
];

/** Editing a question or asking again forks the tree. The kept branch ends at `current_node`. */
function keptBranch(nodes: JsonObject[], currentNode: unknown): JsonObject[] {
  const unvisited = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Set(nodes.map(({ parent }) => parent));
  const leaves = nodes.filter(({ id }) => !parents.has(id));
  let node = unvisited.get(currentNode) ?? (leaves.length === 1 ? leaves[0] : undefined);
  if (!node) throw new TypeError('"current_node" does not say which branch was kept');
  const branch: JsonObject[] = [];
  for (; node; node = unvisited.get(node.parent)) {
    unvisited.delete(node.id);
    branch.push(node);
  }
  return branch.reverse();
}

function toBlocks(content: JsonObject): unknown[] {
  const { content_type: type, ...fields } = content;
  const { parts, text, thoughts, user_profile: profile, user_instructions: wishes } = fields;
  if (Array.isArray(parts)) {
    return parts
      .filter(isGiven)
      .flatMap((part) => (isJsonObject(part) ? toBlocks(part) : textBlock(part)));
  }
  if (!isGiven(fields)) return [];
  switch (type) {
    case 'code':
    case 'execution_output':
    case 'audio_transcription':
    case 'system_error':
      return [textBlock(text)];
    case 'thoughts':
      return objectsIn(thoughts).map((thought) =>
        thinkingBlock(thought.content || thought.summary),
      );
    case 'reasoning_recap':
      return [thinkingBlock(fields.content)];
    case 'user_editable_context':
      return [profile, wishes].filter(isGiven).map(textBlock);
    default:
      return [{ type, ...fields }];
  }
}

/** Text alone reads better as a string than as a list of one block. */
function toValue(blocks: unknown[]): unknown {
  const { type, text } = fieldsIn(blocks[0]);
  return blocks.length === 1 && type === 'text' ? text : blocks;
}

/** The web tool's own message may be empty, so its `sources` wait for the next one that is stored. */
function toTurn(
  message: JsonObject,
  calls: UnnamedCalls,
  sources: JsonObject[],
  notes: Notes,
): Turn[] {
  calls.nextMessage();
  const { id, author, content, recipient, create_time: time, metadata, ...unused } = message;
  const { model_slug: model, attachments, ...otherMetadata } = fieldsIn(metadata);
  for (const name of SOURCE_FIELDS) {
    if (isGiven(otherMetadata[name])) sources.push({ [name]: otherMetadata[name] });
    otherMetadata[name] = undefined;
  }
  notes.dropped({ ...unused, metadata: otherMetadata });
  const { role, name } = fieldsIn(author);
  const files = objectsIn(attachments).map((file) => ({ ...file, type: 'file' }));
  let blocks = [...toBlocks(fieldsIn(content)), ...files];
  if (role === 'assistant' && isGiven(recipient) && recipient !== 'all') {
    blocks = [calls.call({ name: recipient, value: toValue(blocks) })];
  } else if (blocks.length === 0) {
    notes.skipped('empty message');
    return [];
  } else if (role === 'tool') {
    const failed = fieldsIn(content).content_type === 'system_error';
    blocks = [calls.result({ name, value: toValue(blocks), failed })];
  }
  const details = {
    ...(role === 'assistant' && { model }),
    ...(sources.length > 0 && { extra: { sources: sources.splice(0) } }),
  };
  return [
    { message: { id, role: role === 'tool' ? 'user' : role, content: blocks }, time, details },
  ];
}

export const chatGpt: TranscriptFormat = {
  name: 'ChatGPT export',
  recognises: ({ message }) => 'role' in fieldsIn(fieldsIn(message).author),

  unwrap({ mapping, ...fields }) {
    if (!isJsonObject(mapping)) return undefined;
    const entries = Object.entries(mapping).map(([id, node]) => ({ ...fieldsIn(node), id }));
    return { entries, fields };
  },

  read({ entries, fields }, notes) {
    const { id, conversation_id: name, current_node: current, create_time: time, ...rest } = fields;
    const nodes = objectsIn(entries);
    const branch = keptBranch(nodes, current);
    notes.dropped(rest);
    notes.skipped('message on another branch', nodes.length - branch.length);
    const calls = new UnnamedCalls();
    const messages = objectsIn(branch.map(({ message }) => message));
    const sources: JsonObject[] = [];
    const turns = messages.flatMap((message) => toTurn(message, calls, sources, notes));
    for (const source of sources) notes.dropped(source);
    return { id: name ?? id, time, turns };
  },
};
