import { defineConfig } from 'vitest/config';
import { sdkAliases, sharedModules, timeouts } from '../../vitest.shared.js';
import { env, ISOLATED } from './vitest.isolated.config.js';

export default defineConfig({
  resolve: { alias: sdkAliases },
  test: {
    name: 'e2e',
    include: ['test/**/*.test.ts'],
    exclude: ['test/install/**', ...ISOLATED],
    globalSetup: 'support/global-setup.ts',
    env,
    ...timeouts,
    ...sharedModules,
  },
});
