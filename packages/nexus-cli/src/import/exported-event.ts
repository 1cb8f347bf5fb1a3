import { decodeExportLine } from '@rainlib/nexus-replay-view';
import {
  checkSpan,
  isOperationId,
  isShortString,
  type JsonObject,
} from '@rainlib/nexus-sdk/internal';
import type { UploadEvent } from '../client/upload.js';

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
