import { defineConfig } from 'vite';
import { sdkAliases } from '../../vitest.shared.js';

export default defineConfig({
  // Relative URLs let the same build work under any path prefix.
  base: './',
  resolve: { alias: sdkAliases },
  // The Content-Security-Policy admits no data: URLs, so nothing may be inlined.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
  server: { proxy: { '/v1': process.env.NEXUS_BASE_URL ?? 'http://127.0.0.1:4280' } },
});
