import { expect } from 'vitest';

type Server = { url: string };

export async function metrics({ url }: Server): Promise<string> {
  return (await fetch(`${url}/metrics`)).text();
}

export async function gauge(server: Server, name: string): Promise<number> {
  const line = (await metrics(server)).split('\n').find((each) => each.startsWith(`${name} `));
  return Number(line?.slice(name.length));
}

export function heldBytes(server: Server, of: 'requests' | 'replies'): Promise<number> {
  return gauge(server, `nexus_inflight_bytes{of="${of}"}`);
}

/**
 * A finished write says only that the kernel has the bytes. A request sent before the server has
 * counted them competes with them for the budget, and either one may be refused.
 */
export async function waitUntilHeld(server: Server, bytes: number): Promise<void> {
  await expect.poll(() => heldBytes(server, 'requests'), { timeout: 20_000 }).toBe(bytes);
}
