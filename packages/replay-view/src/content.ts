// How the content blocks of each provider read: as prose, as an aside, or else as JSON.

import { blockText, fieldsIn, type JsonObject } from '@rainlib/nexus-sdk/internal';
import type { AsidePart, MessagePart, TextPart } from './view.js';

/** Stands for what only the provider can read. */
export const ENCRYPTED = 'encrypted';

/** The label of the aside that lists what an answer cites. */
export const SOURCES = 'sources';

/** Blocks that keep their prose under a key named for their type, or under `text`. */
const ASIDE_BLOCKS = /^(?:redacted_)?(thinking|reasoning|refusal|compaction)$/;
const CIPHER_KEYS = ['encrypted_content', 'signature', 'data'];

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const firstText = (...values: unknown[]) =>
  values.find((value) => typeof value === 'string' && value !== '') as string | undefined;

export function aside(label: string, text: unknown): AsidePart[] {
  return typeof text === 'string' && text !== '' ? [{ kind: 'aside', label, text }] : [];
}

function joinTexts(items: unknown[], separator: string): string {
  return items.flatMap((item) => firstText(fieldsIn(item).text) ?? []).join(separator);
}

/** The text of a block that is part of the message itself. */
function proseOf(block: unknown): string | undefined {
  // Bedrock puts text that has citations inside them.
  const cited = joinTexts(listOf(fieldsIn(fieldsIn(block).citationsContent).content), '');
  return blockText(block) ?? (cited || undefined);
}

function asideOf(block: JsonObject): AsidePart[] {
  const { type, text, content, summary, reasoningContent } = block;
  if (fieldsIn(reasoningContent).redactedContent) return aside('thinking', ENCRYPTED);
  const [, label] = ASIDE_BLOCKS.exec(String(type)) ?? [];
  if (!label) return [];
  // The Responses API gives reasoning as lists of texts: the reasoning itself, or its summary.
  const prose = firstText(
    block[label],
    text,
    content,
    joinTexts([content, summary].flat(), '\n\n'),
  );
  return aside(label, prose ?? (CIPHER_KEYS.some((key) => block[key]) && ENCRYPTED));
}

/** A citation in any provider's shape as text: what it names, and the passage that it quotes. */
function describeSource(citation: unknown): string | undefined {
  const outer = fieldsIn(citation);
  const { url_citation: linked, web, maps, retrievedContext, location } = outer;
  const inner = linked ?? web ?? maps ?? retrievedContext ?? fieldsIn(location).web;
  const source = { ...outer, ...fieldsIn(inner) };
  const { document_index: document, start_page_number: page } = source;
  const names = [
    firstText(source.title, source.document_title, source.filename) ??
      (typeof document === 'number' && `Document ${document + 1}`),
    typeof page === 'number' && `page ${page}`,
    firstText(source.url, source.uri, source.source, source.file_id, source.fileSearchStore),
  ];
  const quote = firstText(
    source.cited_text,
    source.text,
    joinTexts(listOf(source.sourceContent), ' '),
  );
  const lines = [names.filter(Boolean).join(', '), quote && `“${quote.trim()}”`];
  return lines.filter(Boolean).join('\n') || undefined;
}

/** The sources that a block or a whole message cites. */
function sourcesOf(holder: unknown): string[] {
  const fields = fieldsIn(holder);
  const { citations, citationSources } = fieldsIn(fields.citationMetadata);
  const lists = [
    fields.citations,
    fields.annotations,
    fieldsIn(fields.citationsContent).citations,
    fieldsIn(fields.groundingMetadata).groundingChunks,
    citations ?? citationSources,
  ];
  return lists.flatMap(listOf).flatMap((citation) => describeSource(citation) ?? []);
}

/**
 * Splits a message's content, a string or a list of blocks, into what a viewer draws. `fields` are
 * the provider's own fields of the message, where some list its sources.
 */
export function contentParts(content: unknown, fields: JsonObject = {}): MessagePart[] {
  const blocks = content === null || content === undefined ? [] : [content].flat();
  const sources = [...new Set([...blocks, fields].flatMap(sourcesOf))];
  const parts: MessagePart[] = [];
  for (const block of blocks) {
    const text = proseOf(block);
    if (text === undefined) {
      parts.push(asideOf(fieldsIn(block))[0] ?? { kind: 'json', value: block });
    } else if (sources.length === 0) parts.push({ kind: 'text', text });
    else {
      // A provider cuts a cited answer into blocks wherever a citation begins or ends.
      const before = parts.at(-1)?.kind === 'text' ? (parts.pop() as TextPart) : undefined;
      const marks = new Set(sourcesOf(block).map((source) => `[${sources.indexOf(source) + 1}]`));
      // Annotations are of places within the text, which names them itself.
      const shown = fieldsIn(block).annotations ? text : text + [...marks].join('');
      const uncited = (before?.uncited ?? '') + text;
      parts.push({ kind: 'text', text: (before?.text ?? '') + shown, uncited });
    }
  }
  const list = sources.map((source, at) => `[${at + 1}] ${source}`).join('\n');
  return [...parts, ...aside(SOURCES, list)];
}
