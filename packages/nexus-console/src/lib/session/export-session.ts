// A whole session with its bodies: as an export, as a tape, or to compare.

import { encodeExportLine, makeTape, TAPE_NOTICE } from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import { MAX_CONTENT_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import { useEffect, useRef, useState } from 'react';
import { describeError } from '../describe-error.js';
import { formatCount, plural } from '../format.js';
import { MAX_HELD_CHARS, type SessionSource } from './read-session.js';

interface SessionFile {
  file: Blob;
  name: string;
  /** What the reader should know of it. */
  note?: string | undefined;
}

interface Reading {
  signal: AbortSignal;
  onProgress?(events: number): void;
}

/**
 * Fails for a key that may not read bodies, because an import of its export would store the events
 * for good without them.
 */
async function* pagesOf(
  { reader, sessionId, scope }: SessionSource,
  { signal, onProgress }: Reading,
): AsyncGenerator<SessionContent[]> {
  let events = 0;
  let cursor: string | undefined;
  do {
    const options = { ...scope, limit: MAX_CONTENT_PAGE_ROWS, cursor, signal };
    const { data, nextCursor } = await reader.listSessionContents(sessionId, options);
    events += data.length;
    onProgress?.(events);
    yield data;
    cursor = nextCursor;
  } while (cursor);
}

export async function readWhole(
  source: SessionSource,
  reading: Reading,
): Promise<SessionContent[]> {
  const events: SessionContent[] = [];
  let chars = 0;
  for await (const page of pagesOf(source, reading)) {
    events.push(...page);
    chars += page.reduce((sum, { text = '' }) => sum + text.length, 0);
    if (chars > MAX_HELD_CHARS) {
      throw new Error('The session is too large for a browser. Use the nexus command.');
    }
  }
  if (events.length === 0) throw new Error(`This key sees no session "${source.sessionId}".`);
  return events;
}

const safeName = (sessionId: string) => sessionId.replace(/[^\p{L}\p{N}_-]+/gu, '_');

/** The lines of `nexus export`. */
export async function exportSession(source: SessionSource, reading: Reading): Promise<SessionFile> {
  // A browser can keep blobs on disk, which it cannot do with strings.
  const blobs: Blob[] = [];
  let [events, withoutBody] = [0, 0];
  for await (const page of pagesOf(source, reading)) {
    blobs.push(new Blob(page.map((event) => `${encodeExportLine(event, event.text)}\n`)));
    events += page.length;
    withoutBody += page.filter((event) => event.text === undefined).length;
  }
  const note = `Downloaded ${plural(events, 'event')}, ${formatCount(withoutBody)} without a body.`;
  return {
    file: new Blob(blobs, { type: 'application/jsonl' }),
    name: `session-${safeName(source.sessionId)}.jsonl`,
    note: withoutBody > 0 ? note : undefined,
  };
}

/** The file of `nexus tape`. */
export async function tapeSession(source: SessionSource, reading: Reading): Promise<SessionFile> {
  const { text, notes } = await makeTape(await readWhole(source, reading));
  return {
    file: new Blob([text], { type: 'application/json' }),
    name: `${safeName(source.sessionId)}.tape.json`,
    note: [...notes, TAPE_NOTICE].join(' '),
  };
}

/** A browser reads the file some time after the click, and does not say when it has finished. */
const FILE_KEPT_MS = 60_000;

interface Download {
  /** How many events have been read. Undefined unless a download is running. */
  progress: number | undefined;
  notice: { tone: 'info' | 'error'; text: string } | undefined;
  start(make: typeof exportSession): void;
  cancel(): void;
}

function save(file: Blob, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), FILE_KEPT_MS);
}

export function useDownload(source: SessionSource): Download {
  const [progress, setProgress] = useState<number>();
  const [notice, setNotice] = useState<Download['notice']>();
  const controller = useRef<AbortController>(undefined);
  useEffect(() => () => controller.current?.abort(), []);

  const start = async (make: typeof exportSession) => {
    controller.current = new AbortController();
    const { signal } = controller.current;
    setNotice(undefined);
    setProgress(0);
    try {
      const { file, name, note } = await make(source, { signal, onProgress: setProgress });
      save(file, name);
      if (note) setNotice({ tone: 'info', text: note });
    } catch (error) {
      const text = `Nothing was downloaded. ${describeError(error)}`;
      setNotice(
        signal.aborted
          ? { tone: 'info', text: 'The download was cancelled.' }
          : { tone: 'error', text },
      );
    } finally {
      setProgress(undefined);
    }
  };

  return {
    progress,
    notice,
    start: (make) => void (progress === undefined && start(make)),
    cancel: () => controller.current?.abort(),
  };
}
