import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Handler } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { Refusal } from '../core/refusal.js';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  // The console makes a blob of an image that is embedded in a body, when the reader asks to see it.
  "img-src 'self' blob:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Read once, so that no request ever names a path on the disk. */
function readFiles(directory: string): Map<string, Uint8Array<ArrayBuffer>> {
  if (!existsSync(directory)) return new Map();
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' });
  return new Map(
    names
      .filter((name) => statSync(join(directory, name)).isFile())
      .map((name) => [name.replaceAll(sep, '/'), readFileSync(join(directory, name))]),
  );
}

/**
 * Serves the console's built files. They are also at `/?file=NAME`, which still reaches us when a
 * proxy's path prefix is opened without its last slash.
 */
export function consoleFiles(directory: string): Handler {
  const files = readFiles(directory);
  return (c) => {
    const name = c.req.query('file') || c.req.path.slice(1) || 'index.html';
    const bytes = files.get(name);
    if (!bytes && name === 'index.html') {
      throw new Refusal('NOT_FOUND', 'this build has no console; `pnpm build` adds it');
    }
    if (!bytes) return c.notFound();
    return c.body(bytes, 200, {
      'Content-Type': getMimeType(name) ?? 'application/octet-stream',
      // The build puts a hash of the content in the name of each asset.
      'Cache-Control': name.startsWith('assets/') ? 'max-age=31536000, immutable' : 'no-cache',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'Referrer-Policy': 'no-referrer',
    });
  };
}
