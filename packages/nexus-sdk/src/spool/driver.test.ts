import module from 'node:module';
import { expect, it, onTestFinished, vi } from 'vitest';
import { replaceBuiltIn } from '../../test/support.js';
import { findDriver, soundVersion } from './driver.js';

it.each([
  ['12.11.1', true, '20.20.2', undefined],
  ['12.11.1', true, '24.18.1', undefined],
  ['12.11.1', true, '24.19.0', 13],
  ['12.11.1', false, '24.19.0', undefined],
  ['13.2.0', false, '20.20.2', 12],
  ['13.2.0', false, '22.0.0', undefined],
  ['13.2.0', true, '24.20.0', undefined],
])('in place of %s (compiled: %s) on Node %s, asks for %s', (version, compiled, node, wanted) => {
  expect(soundVersion({ version, compiled }, node)).toBe(wanted);
});

it('refuses a bad pair before its native part loads', () => {
  const load = Object.assign(() => ({ version: '13.2.0' }), { resolve: (name: string) => name });
  replaceBuiltIn(module, 'createRequire', () => load);
  onTestFinished(() => void vi.restoreAllMocks());
  const versions = { ...process.versions, node: '20.20.2' };
  vi.spyOn(process, 'versions', 'get').mockReturnValue(versions);
  vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  expect(findDriver).toThrow(/would crash Node 20.*better-sqlite3@12/);
});
