import type { TestProject } from 'vitest/node';
import { openStore } from '../../src/store/store.js';
import { createDatabase, findPostgres } from './postgres.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** Empty where there is no PostgreSQL. */
    postgresUrl: string;
    /** The name of a database that has been migrated, and holds nothing. */
    postgresTemplate: string;
  }
}

export default async function setup(project: TestProject) {
  // These tests never cut the power, and never stop the database.
  const postgres = await findPostgres('the PostgreSQL half of the server tests', { fsync: false });
  project.provide('postgresUrl', postgres?.url ?? '');
  if (!postgres) return;
  const template = await createDatabase(postgres.url);
  await (await openStore({ data: '', databaseUrl: template.url })).close();
  project.provide('postgresTemplate', template.name);
  return () => template.drop().finally(postgres.stop);
}
