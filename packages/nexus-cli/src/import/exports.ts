// Reads what `nexus export` wrote.

import { decodeExportLine, isExportLine } from '@rainlib/nexus-replay-view';
import type { SessionContent } from '@rainlib/nexus-sdk';
import {
  checkSpan,
  isOperationId,
  isShortString,
  type JsonObject,
  readSessionContent,
} from '@rainlib/nexus-sdk/internal';
import type { UploadEvent } from '../client/upload.js';
import { describeFailure } from '../output.js';
import { type Problem, readValues, type ValueAt } from './read-values.js';

export const EXPORT_FORMAT_NAME = 'nexus export';

/** The event on a line of `nexus export`, under its own IDs. Throws if the line is not sound. */
export function exportedEvent(line: JsonObject): Omit<UploadEvent, 'origin'> {
  const { operationId, customerAccountId, span: given } = decodeExportLine(line);
  if (!isOperationId(operationId)) throw new TypeError('"operation_id" is not a valid ID');
  if (customerAccountId && !isShortString(customerAccountId)) {
    throw new TypeError('"customer_account_id" is not a valid ID');
  }
  const { span, replay } = checkSpan(given);
  if (!replay) throw new TypeError('"span" is not a replay event');
  return { operationId, customerAccountId, sessionId: replay.sessionId, span };
}

/** An error names so many of a file's sessions. */
const NAMED_SESSIONS = 5;

export interface ExportFilter {
  session?: string | undefined;
  customer?: string | undefined;
}

function eventOf(value: unknown): SessionContent {
  if (!isExportLine(value)) throw new Error('is not a line of `nexus export`');
  const { operationId, customerAccountId } = exportedEvent(value);
  const event = readSessionContent({
    ...(value.span as object),
    operation_id: operationId,
    customer_account_id: customerAccountId,
  });
  const id = JSON.stringify([operationId, event.spanId]);
  if (event.text !== undefined) return { ...event, id, contentAvailable: true };
  const reason = event.contentCapture === 'DISABLED' ? 'not_captured' : 'not in the export';
  return { ...event, id, contentUnavailable: reason };
}

/** @throws Error that names the line. */
function eventAt(read: ValueAt | Problem): SessionContent {
  if ('problem' in read) throw new Error(`line ${read.line} ${read.problem}`);
  try {
    return eventOf(read.value);
  } catch (error) {
    throw new Error(`line ${read.line}: ${describeFailure(error)}`);
  }
}

/** The one session that an export holds, or that `filter` picks from it, as a server would list it. */
export async function readExport(file: string, filter: ExportFilter): Promise<SessionContent[]> {
  const sessions = new Set<string>();
  const events = new Map<string, SessionContent>();
  try {
    for await (const read of readValues(file, () => Number.POSITIVE_INFINITY)) {
      const event = eventAt(read);
      const { sessionId } = event.replay;
      const { session = sessionId, customer = event.customerAccountId } = filter;
      if (session !== sessionId || customer !== event.customerAccountId) continue;
      if (sessions.add(sessionId).size === 1) events.set(event.id, event);
    }
    if (sessions.size === 0) {
      throw new Error(`holds no ${filter.session || filter.customer ? 'such session' : 'events'}`);
    }
    if (sessions.size > 1) {
      const some = [...sessions].slice(0, NAMED_SESSIONS).map((id) => JSON.stringify(id));
      throw new Error(
        `holds ${sessions.size} sessions, such as ${some.join(', ')}; name one with --session`,
      );
    }
  } catch (error) {
    throw new Error(`${file}: ${describeFailure(error)}`);
  }
  return [...events.values()];
}
