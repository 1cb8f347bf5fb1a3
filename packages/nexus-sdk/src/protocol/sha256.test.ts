import { expect, test, vi } from 'vitest';
import { sha256 } from './sha256.js';

test('a runtime without node:crypto gives the same digests', async () => {
  const builtIn = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  // The query makes it a second copy of the module.
  const portable = await import('./sha256.js?portable');
  expect(builtIn).toHaveBeenCalledWith('node:crypto');
  builtIn.mockRestore();
  for (const data of ['', 'Bodø ⛴', new Uint8Array(1000).fill(151)]) {
    expect(portable.sha256(data)).toBe(sha256(data));
    expect(portable.sha256(data, 'latin1')).toBe(sha256(data, 'latin1'));
  }
});
