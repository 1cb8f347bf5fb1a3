import { defineConfig } from 'vite';
import { sdkAliases } from '../../vitest.shared.js';

export default defineConfig({
  base: './',
  // Behind a proxy at `/team/replay`, with no last slash, `./assets/x` would leave the prefix.
  // A URL that is only a query keeps the page's own path, and the server answers it.
  experimental: { renderBuiltUrl: (filename) => `?file=${filename}` },
  resolve: { alias: sdkAliases },
  build: {
    // The Content-Security-Policy admits no data: URLs, so nothing may be inlined.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses.txt' },
    rollupOptions: {
      onwarn(warning, warn) {
        // The icons' "use client" means something only to a server renderer.
        if (warning.code !== 'MODULE_LEVEL_DIRECTIVE') warn(warning);
      },
    },
  },
  server: { proxy: { '/v1': process.env.NEXUS_BASE_URL ?? 'http://127.0.0.1:4280' } },
});
