import { defineProject } from 'vitest/config';
import { sdkAliases, timeouts } from '../vitest.shared.js';

export default defineProject({
  resolve: { alias: sdkAliases },
  test: { name: 'conformance', ...timeouts },
});
