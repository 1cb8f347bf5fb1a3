import { isJsonObject } from '@rainlib/nexus-sdk/internal';
import { asLabel, formatBytes, plural } from './format.js';

/** Stands for a value that was not recorded, or that can no longer be read. */
interface Marker {
  note: string;
  /** The beginning of a text that was too long. */
  start?: string;
}

export function readMarker(value: unknown): Marker | undefined {
  if (!isJsonObject(value)) return undefined;
  const marker = value['nexus.omitted'] ?? value['nexus.missing'];
  if (!isJsonObject(marker) || Object.keys(value).length > 1) return undefined;
  const { bytes, items, reason, start } = marker;
  const details = [
    typeof bytes === 'number' && `${formatBytes(bytes)}, too large for this event`,
    typeof items === 'number' && plural(items, 'item'),
    typeof reason === 'string' && asLabel(reason).replaceAll('_', ' '),
  ];
  const title = 'nexus.omitted' in value ? 'Left out' : 'Missing';
  const note = [title, details.filter(Boolean).join(', ')].filter(Boolean).join(': ');
  return typeof start === 'string' ? { note, start } : { note };
}
