import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Consumer } from './consumer.js';

/**
 * Offers the workspace's build of better-sqlite3 to its installer, in place of the download.
 * Where that download is out of reach, each install would otherwise compile it for minutes.
 */
export async function offerPrebuiltSqlite(consumer: Consumer): Promise<void> {
  const require = createRequire(import.meta.url);
  const manifest = 'better-sqlite3/package.json';
  const { platform, arch, versions } = process;
  const name = `better-sqlite3-v${require(manifest).version}-node-v${versions.modules}-${platform}-${arch}`;
  const folder = consumer.path('prebuilds');
  mkdirSync(folder);
  const source = ['-C', dirname(require.resolve(manifest)), 'build/Release/better_sqlite3.node'];
  await consumer.run('tar', '-czf', join(folder, `${name}.tar.gz`), ...source);
  consumer.env.npm_config_better_sqlite3_local_prebuilds = folder;
}
