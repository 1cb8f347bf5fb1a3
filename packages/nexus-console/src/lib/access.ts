import { NexusError } from '@rainlib/nexus-sdk';
import { useSyncExternalStore } from 'react';
import { baseUrl, createReader, type Reader } from './api.js';

export interface Access {
  reader?: Reader;
  /** Why the last key was dropped. */
  problem?: string;
  /** Changes with the key, so that nothing read with one key is shown under another. */
  generation: number;
}

let access: Access = { generation: 0 };
const listeners = new Set<() => void>();

function publish(next: Omit<Access, 'generation'>): void {
  access = { ...next, generation: access.generation + 1 };
  for (const listener of listeners) listener();
}

/** Several servers can share an origin under different prefixes. */
const storageName = () => `nexus.key ${baseUrl()}`;

/** A browser that blocks site data has no storage; the key then lasts until the page is reloaded. */
function storage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

export function forgetKey(problem?: string): void {
  storage()?.removeItem(storageName());
  publish(problem ? { problem } : {});
}

/** Keeps the key for this browser tab, until the server rejects it. */
export function adoptKey(key: string): void {
  try {
    const reader = createReader(key, () => {
      if (access.reader === reader)
        forgetKey('The server does not know this key, or it was revoked.');
    });
    storage()?.setItem(storageName(), key);
    publish({ reader });
  } catch (error) {
    if (!(error instanceof NexusError)) throw error;
    forgetKey('That is not a key. A key has only ASCII letters, digits and punctuation.');
  }
}

export function restoreKey(): void {
  const key = storage()?.getItem(storageName());
  if (key) adoptKey(key);
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useAccess(): Access {
  return useSyncExternalStore(subscribe, () => access);
}
