import type { TestProject } from 'vitest/node';
import { startServer } from './server.js';

declare module 'vitest' {
  interface ProvidedContext {
    sharedServer: { url: string; database: string };
  }
}

/** Starts the server in which `newTenant` makes its tenants. */
export default async function setup(project: TestProject) {
  const { url, database, stop } = await startServer();
  project.provide('sharedServer', { url, database });
  return stop;
}
