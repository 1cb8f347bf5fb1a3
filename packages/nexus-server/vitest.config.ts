import { defineConfig } from 'vitest/config';
import { sdkAliases, sharedModules, timeouts } from '../../vitest.shared.js';

export default defineConfig({
  resolve: { alias: sdkAliases },
  test: {
    name: 'server',
    globalSetup: 'test/support/global-setup.ts',
    ...timeouts,
    ...sharedModules,
  },
});
