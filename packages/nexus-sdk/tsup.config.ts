import { defineConfig } from 'tsup';

export default defineConfig({
  entry: {
    index: 'src/index.ts',
    node: 'src/node.ts',
    internal: 'src/internal.ts',
    capture: 'src/capture/index.ts',
    nylorun: 'src/nylorun/index.ts',
    spool: 'src/spool/index.ts',
    testing: 'src/testing/index.ts',
  },
  format: ['esm', 'cjs'],
  target: 'es2022',
  // Entries share one copy of each class.
  splitting: true,
  dts: true,
  clean: true,
  removeNodeProtocol: false,
});
