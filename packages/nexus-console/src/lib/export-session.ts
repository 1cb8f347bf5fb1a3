import { encodeExportLine } from '@rainlib/nexus-replay-view';
import type { Reader } from './api.js';
import { readBodyText } from './body.js';

export interface SessionScope {
  sessionId: string;
  customerAccountId: string | undefined;
}

export interface SessionExport {
  file: Blob;
  events: number;
  withoutBody: number;
}

/** The lines of `nexus export`, for the whole session: the cap of the view does not apply. */
export async function exportSession(
  reader: Reader,
  { sessionId, customerAccountId }: SessionScope,
  signal: AbortSignal,
  onProgress: (events: number) => void,
): Promise<SessionExport> {
  // A browser can keep blobs on disk, which it cannot do with strings.
  const lines: Blob[] = [];
  let withoutBody = 0;
  for await (const event of reader.iterateSessionEvents(sessionId, { customerAccountId, signal })) {
    const body = event.contentAvailable ? await readBodyText(reader, event, signal) : undefined;
    const text = typeof body === 'string' ? body : undefined;
    if (text === undefined) withoutBody += 1;
    lines.push(new Blob([encodeExportLine(event, text), '\n']));
    onProgress(lines.length);
  }
  return {
    file: new Blob(lines, { type: 'application/jsonl' }),
    events: lines.length,
    withoutBody,
  };
}

export function exportFileName(sessionId: string): string {
  return `session-${sessionId.replace(/[^\p{L}\p{N}_-]+/gu, '_')}.jsonl`;
}
