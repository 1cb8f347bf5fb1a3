import type { Seen } from '../faults/request.js';

export interface InstalledScript {
  url: string;
  seen(): Promise<Seen>;
}

/** Has the runner's fault server play these steps. */
export async function installScript(steps: unknown[]): Promise<InstalledScript> {
  const installed = await fetch(`${process.env.NEXUS_FAULT_SERVER}/scripts`, {
    method: 'POST',
    body: JSON.stringify({ steps }),
  });
  const { url, seen_url } = await installed.json();
  return { url, seen: async () => (await fetch(seen_url)).json() };
}
