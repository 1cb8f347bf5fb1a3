import { defineConfig } from 'vitest/config';
import { sdkAliases, timeouts } from '../../vitest.shared.js';

// The browser tests again, on PostgreSQL and behind nginx at a path prefix.
export default defineConfig({
  resolve: { alias: sdkAliases },
  test: {
    name: 'console-deployed',
    include: ['test/console/*.test.ts'],
    // These test the page itself, through routes that the other suites use too.
    exclude: ['test/console/{appearance,firefox,playback}.test.ts'],
    env: { CONSOLE_TEST_DEPLOYED: 'true' },
    ...timeouts,
  },
});
