// Fuzzes a new server's routes against its own OpenAPI file, on SQLite and then on PostgreSQL:
//
//   pip install schemathesis
//   pnpm exec tsx packages/e2e/fuzz/routes.ts [more flags for `schemathesis run`]
//
// Keep each finding as a test in packages/nexus-server/test.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { createDatabase, findPostgres } from '../support/postgres.js';
import { startServer } from '../support/server.js';

/** The file cannot state every rule, so the checks that demand acceptance or refusal are left out. */
const CHECKS = [
  'not_a_server_error',
  'status_code_conformance',
  'content_type_conformance',
  'response_schema_conformance',
  'ignored_auth',
];
const PERMISSIONS = ['metering.report', 'metering.view', 'trace.content.view', 'governance.erase'];

async function fuzz(database?: string): Promise<void> {
  const server = await startServer({ database });
  const key = await server.createKey({ permissions: PERMISSIONS });
  const args = ['run', `${server.url}/openapi.json`, '--header', `Authorization: Bearer ${key}`];
  const flags = ['--checks', CHECKS.join(), '--max-examples', '300', ...process.argv.slice(2)];
  const child = spawn('schemathesis', [...args, ...flags], { stdio: 'inherit', cwd: tmpdir() });
  const [status] = await once(child, 'exit').finally(server.stop);
  if (status !== 0) process.exitCode = 1;
}

await fuzz();
const postgres = await findPostgres('fuzzing the routes on PostgreSQL');
if (postgres) {
  const { url, drop } = await createDatabase(postgres.url);
  await fuzz(url).finally(drop).finally(postgres.stop);
}
