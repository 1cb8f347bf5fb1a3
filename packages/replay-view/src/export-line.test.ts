import { describe, expect, test } from 'vitest';
import { decodeExportLine, encodeExportLine } from './export-line.js';

describe('export lines', () => {
  test('carry the exact body and none of the server’s own fields', () => {
    const row = { operationId: 'op', customerAccountId: 'acme', spanId: '1', receivedAt: 'now' };
    expect(decodeExportLine(JSON.parse(encodeExportLine(row, '{ "n": 1.10 }')))).toEqual({
      operationId: 'op',
      customerAccountId: 'acme',
      span: { span_id: '1', output_preview: '{ "n": 1.10 }' },
    });
  });

  test('of another version are refused', () => {
    expect(() => decodeExportLine({ format: 'nexus.export/2' })).toThrow('nexus.export/1');
  });
});
