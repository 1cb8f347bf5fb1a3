import { defineConfig } from 'vitest/config';
import { sdkAliases, timeouts } from '../../vitest.shared.js';

// Apart from `pnpm test`, because each install builds the whole repository again.
export default defineConfig({
  resolve: { alias: sdkAliases },
  test: { name: 'git-install', include: ['git-install/*.test.ts'], ...timeouts },
});
