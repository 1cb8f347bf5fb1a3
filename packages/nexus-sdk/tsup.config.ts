import { defineConfig } from 'tsup';

const entry = {
  index: 'src/index.ts',
  internal: 'src/internal.ts',
  capture: 'src/capture/index.ts',
  init: 'src/init/index.ts',
  nylorun: 'src/nylorun/index.ts',
  spool: 'src/spool/index.ts',
  testing: 'src/testing/index.ts',
  'testing-memory': 'src/testing/memory/index.ts',
  'testing-tape': 'src/testing/tape/index.ts',
};

// `tsc` has written the declarations, and tsup only joins them. Given the source, it would compile
// the SDK again for each entry.
const declarations = Object.fromEntries(
  Object.entries(entry).map(([name, file]) => [name, file.replace(/^src(.*)ts$/, '.types$1d.ts')]),
);

export default defineConfig({
  // A platform's variant of an entry shares its types.
  entry: { ...entry, node: 'src/node.ts', 'init-portable': 'src/init/portable.ts' },
  format: ['esm', 'cjs'],
  target: 'es2022',
  // Entries share one copy of each class.
  splitting: true,
  dts: { entry: declarations },
  // `import.meta.url`, for CommonJS.
  shims: true,
  clean: true,
  removeNodeProtocol: false,
});
