import { defineConfig } from 'vitest/config';
import { sdkAliases, sharedModules, timeouts } from '../../vitest.shared.js';

export default defineConfig({
  resolve: { alias: sdkAliases },
  test: { name: 'sdk', ...timeouts, ...sharedModules },
});
