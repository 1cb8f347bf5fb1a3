import { createInterface } from 'node:readline/promises';
import { envOption, inert, printJson, printLine, printNote, printTable } from '@rainlib/nexus-cli';
import { type Command, Option } from 'commander';
import type { Erasure } from '../../core/governance/erasure.js';
import type { SessionName } from '../../core/governance/steps.js';
import type { EnvironmentName } from '../../store/environments.js';
import { actor, inSession, type StoreFlags, storeCommand, withStore } from '../store-options.js';

type Flags = StoreFlags & EnvironmentName & { session?: string; customer?: string; yes?: boolean };

async function confirm({ tenant, environment, customer }: Flags): Promise<void> {
  const what = `every body of customer ${JSON.stringify(customer)} in ${tenant}/${environment}`;
  if (!process.stdin.isTTY) throw new Error(`This would erase ${what}. Add --yes to confirm.`);
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal
    .question(inert(`Erase ${what}? It cannot be undone. [y/N] `))
    // Ctrl-D.
    .catch(() => '');
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Error('Nothing was erased.');
}

async function run(flags: Flags): Promise<Erasure> {
  const { session, customer } = flags;
  if (session !== undefined) {
    const { eraseSession } = await import('../../core/governance/erasure.js');
    return withStore(flags, (store) => eraseSession(store, actor(), { ...flags, session }));
  }
  if (customer === undefined) throw new Error('Give --session, --customer or both.');
  if (!flags.yes) await confirm(flags);
  const { eraseCustomer } = await import('../../core/governance/erasure.js');
  return withStore(flags, (store) => eraseCustomer(store, actor(), { ...flags, customer }));
}

function noteWhatStays({ held, held_count, remaining, remaining_count }: Erasure): void {
  for (const { session_id, customer_account_id: customer, events } of remaining) {
    const owner = customer ? `another customer, ${JSON.stringify(customer)}` : 'no customer';
    const part = `Session ${JSON.stringify(session_id)} has events under ${owner}`;
    printNote(`${part}: ${events} not erased. To erase them too, give --session alone.`);
  }
  for (const { session_id } of held) {
    printNote(`Session ${JSON.stringify(session_id)} is under a legal hold, and was not erased.`);
  }
  const unlisted = held_count - held.length + remaining_count - remaining.length;
  if (unlisted > 0) printNote(`And ${unlisted} more.`);
}

async function erase(flags: Flags): Promise<void> {
  const erasure = await run(flags);
  const { sessions, events, bodies, held_count } = erasure;
  const ofCustomer = flags.session === undefined;
  if (events + bodies + held_count === 0) {
    printNote(
      ofCustomer
        ? 'This customer has no sessions. Check its ID.'
        : 'This session has no events yet. Check its ID and customer.',
    );
  }
  noteWhatStays(erasure);
  const later = ofCustomer
    ? `Sessions erased: ${sessions}. Sessions that begin later will be kept.`
    : 'Later ones will be dropped.';
  // Of one session, only what can vary: it is never partly held, and seldom leaves a part.
  const { remaining, remaining_count } = erasure;
  const json = ofCustomer
    ? erasure
    : { events, bodies, ...(remaining_count > 0 && { remaining, remaining_count }) };
  await (flags.json ? printJson(json) : printLine(`Bodies erased: ${bodies}. ${later}`));
  // A script must not take a partial erasure for a whole one.
  if (held_count > 0) process.exitCode = 1;
}

function addEraseCommand(program: Command): void {
  const command = storeCommand(
    program,
    'erase',
    "remove a session's or a customer's bodies for good",
  );
  inSession(command, { sessionRequired: false })
    .addOption(new Option('--yes', 'erase a whole customer without asking'))
    .action(erase);
}

const useCases = () => import('../../core/governance/holds.js');

function report(flags: StoreFlags, result: { events: number }, sentence: string): Promise<void> {
  if (result.events === 0) printNote('This session has no events yet. Check its ID and customer.');
  return flags.json ? printJson(result) : printLine(sentence);
}

async function add(flags: StoreFlags & SessionName): Promise<void> {
  const { addHold } = await useCases();
  const result = await withStore(flags, (store) => addHold(store, actor(), flags));
  if (result.erased) printNote('An erasure came first. The hold does not bring its bodies back.');
  await report(flags, result, `Hold added. Events covered so far: ${result.events}.`);
}

async function release(flags: StoreFlags & SessionName): Promise<void> {
  const { releaseHold } = await useCases();
  const result = await withStore(flags, (store) => releaseHold(store, actor(), flags));
  await report(flags, result, 'Hold released.');
}

async function listHolds(flags: StoreFlags): Promise<void> {
  const { holdRows } = await import('../../store/governance.js');
  const holds = await withStore(flags, (store) => holdRows(store.db));
  if (flags.json) return printJson(holds);
  await printTable(
    ['TENANT', 'ENVIRONMENT', 'SESSION', 'CUSTOMER'],
    holds.map((row) => [
      row.tenant,
      row.environment,
      row.session_id,
      row.customer_account_id ?? '(all)',
    ]),
  );
}

async function audit(flags: StoreFlags & Partial<EnvironmentName>): Promise<void> {
  const { readAudit } = await import('../../store/audit.js');
  await withStore(flags, async (store) => {
    for await (const entry of readAudit(store.db, flags)) {
      const { at, tenant, environment, actor, action, detail } = entry;
      const line = [at, `${tenant}/${environment}`, actor, action, JSON.stringify(detail)];
      await (flags.json ? printJson(entry) : printLine(inert(line.join('  '))));
    }
  });
}

async function reencryptBodies(flags: StoreFlags): Promise<void> {
  const { loadKeyring } = await import('../../core/encryption/load-keyring.js');
  const { reencrypt } = await import('../../core/encryption/reencrypt.js');
  const source = { ...flags, encryptionKeys: process.env.NEXUS_ENCRYPTION_KEYS };
  const bodies = await withStore(flags, async (store) =>
    reencrypt(store, await loadKeyring(store, source), actor()),
  );
  await (flags.json ? printJson({ bodies }) : printLine(`Bodies encrypted again: ${bodies}.`));
}

export function addGovernanceCommands(program: Command): void {
  addEraseCommand(program);
  const hold = program.command('hold').description('keep a session from expiry and erasure');
  inSession(storeCommand(hold, 'add', 'add a legal hold')).action(add);
  inSession(storeCommand(hold, 'release', 'release one')).action(release);
  storeCommand(hold, 'list', 'list the holds in force').action(listHolds);
  storeCommand(program, 'audit', 'print the record of key, policy, hold and erasure changes')
    .addOption(envOption('--tenant <name>', 'only this tenant'))
    .addOption(envOption('--environment <name>', 'only this environment'))
    .action(audit);
  storeCommand(program, 'reencrypt', 'move every body to the first encryption key').action(
    reencryptBodies,
  );
}
