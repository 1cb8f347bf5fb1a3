import type { TestProject } from 'vitest/node';
import { findPostgres } from './postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** Empty where there is no PostgreSQL. */
    postgresUrl: string;
  }
}

export default async function setup(project: TestProject) {
  const postgres = await findPostgres('the PostgreSQL half of the server tests');
  project.provide('postgresUrl', postgres?.url ?? '');
  return () => postgres?.stop();
}
