import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { findProgram, hasProgram } from './programs.js';

const nginxPath = findProgram(['nginx'], ['/usr/sbin/nginx']);

export interface NginxProxy {
  /** With the prefix, and without its last slash. */
  url: string;
  stop(): Promise<void>;
}

export function canStartNginx(suite: string): boolean {
  return hasProgram(nginxPath, 'nginx was not found. Install it.', suite);
}

/** The manual's own recipe for a path prefix, so that it stays true. */
function prefixRecipe(): string {
  const manual = readFileSync(new URL('../../../docs/deployment.md', import.meta.url), 'utf8');
  const [, recipe] = /```nginx\n(location ~ \^\/nexus.*?)```/s.exec(manual) ?? [];
  if (!recipe) throw new Error('docs/deployment.md has no recipe for the prefix /nexus');
  return recipe;
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Starts an nginx that serves the server at `serverUrl` under `/nexus`. */
export async function startNginx(serverUrl: string): Promise<NginxProxy> {
  const directory = mkdtempSync(join(tmpdir(), 'nexus-nginx-'));
  const port = await freePort();
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const config = `
    daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${buffers.map((name) => `${name}_temp_path ${name};`).join(' ')}
      server {
        listen 127.0.0.1:${port};
        ${prefixRecipe().replace('http://127.0.0.1:4280', serverUrl)}
      }
    }`;
  writeFileSync(join(directory, 'nginx.conf'), config);
  const args = ['-p', directory, '-c', 'nginx.conf', '-e', 'stderr'];
  const child = spawn(nginxPath ?? '', args, { stdio: ['ignore', 'ignore', 'inherit'] });
  const exited = once(child, 'exit');
  const url = `http://127.0.0.1:${port}/nexus`;
  await vi.waitFor(() => fetch(`${url}/healthz`), { timeout: 20_000 });
  return {
    url,
    async stop() {
      child.kill();
      await exited;
      rmSync(directory, { recursive: true, force: true });
    },
  };
}
