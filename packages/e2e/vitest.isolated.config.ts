import { defineConfig } from 'vitest/config';
import { sdkAliases, timeouts } from '../../vitest.shared.js';

/** These change a global for good, as an import of `/init` or `/testing/tape` does to `fetch`. */
export const ISOLATED = [
  'test/{console,otlp,packaging,simulation,tape}/*.test.ts',
  'test/capture/{bedrock,init,recipes}.test.ts',
  'test/*/tapes.test.ts',
];

/** Without its cache, each Python process would compile all that it imports. */
export const env = { PYTHONDONTWRITEBYTECODE: '' };

export default defineConfig({
  resolve: { alias: sdkAliases },
  test: { name: 'e2e-isolated', include: ISOLATED, env, ...timeouts },
});
