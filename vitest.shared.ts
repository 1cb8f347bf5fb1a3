import { fileURLToPath } from 'node:url';

const sdkSource = fileURLToPath(new URL('./packages/nexus-sdk/src', import.meta.url));

/** Points the SDK's entry points at its source, like `paths` in tsconfig.base.json. */
export const sdkAliases = [
  { find: /^@rainlib\/nexus-sdk$/, replacement: `${sdkSource}/index.ts` },
  { find: /^@rainlib\/nexus-sdk\/internal$/, replacement: `${sdkSource}/internal.ts` },
  { find: /^@rainlib\/nexus-sdk\/([\w/]+)$/, replacement: `${sdkSource}/$1/index.ts` },
  // Tests that open a database themselves take the driver that the server does.
  ...(Number.parseInt(process.versions.node, 10) < 24
    ? []
    : [{ find: /^better-sqlite3$/, replacement: 'better-sqlite3-13' }]),
];

/** Long enough that a busy machine fails no test; no test measures speed. */
export const timeouts = { testTimeout: 60_000, hookTimeout: 60_000 };

/** For tests that replace no module and leave no global changed: their files share loaded modules. */
export const sharedModules = { isolate: false };
