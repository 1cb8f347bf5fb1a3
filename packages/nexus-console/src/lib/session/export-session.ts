import { encodeExportLine } from '@rainlib/nexus-replay-view';
import { MAX_CONTENT_PAGE_ROWS } from '@rainlib/nexus-sdk/internal';
import type { SessionSource } from './read-session.js';

interface SessionExport {
  file: Blob;
  events: number;
  withoutBody: number;
}

/**
 * The lines of `nexus export`, for the whole session. It fails for a key that may not read bodies,
 * because an import of such a file would store the events for good without them.
 */
export async function exportSession(
  { reader, sessionId, scope }: SessionSource,
  signal: AbortSignal,
  onProgress: (events: number) => void,
): Promise<SessionExport> {
  // A browser can keep blobs on disk, which it cannot do with strings.
  const blobs: Blob[] = [];
  let events = 0;
  let withoutBody = 0;
  let cursor: string | undefined;
  do {
    const options = { ...scope, limit: MAX_CONTENT_PAGE_ROWS, cursor, signal };
    const { data, nextCursor } = await reader.listSessionContents(sessionId, options);
    blobs.push(new Blob(data.map((event) => `${encodeExportLine(event, event.text)}\n`)));
    events += data.length;
    withoutBody += data.filter((event) => event.text === undefined).length;
    onProgress(events);
    cursor = nextCursor;
  } while (cursor);
  return { file: new Blob(blobs, { type: 'application/jsonl' }), events, withoutBody };
}

export function exportFileName(sessionId: string): string {
  return `session-${sessionId.replace(/[^\p{L}\p{N}_-]+/gu, '_')}.jsonl`;
}
