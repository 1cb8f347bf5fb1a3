import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { envOption, printJson, printLine, wholeNumber } from '@rainlib/nexus-cli';
import { MAX_BATCH_BYTES } from '@rainlib/nexus-sdk/internal';
import { type Command, Option } from 'commander';
import type { IssuedKey } from '../../core/access/keys.js';
import { DEFAULT_WAIT_MS, MAX_WAIT_MS } from '../../core/otlp/limits.js';
import type { RunningServer, ServerOptions } from '../../server.js';
import {
  createPrivateFile,
  FIRST_KEY_FILE,
  prepareDataDirectory,
} from '../../store/data-directory.js';
import { errorCode } from '../../store/engine.js';
import { storeCommand } from '../store-options.js';

const DEFAULT_PORT = 4280;
/** A body takes several times its size while it is checked and stored. */
const DEFAULT_INFLIGHT_BYTES = 67_108_864;
/** An SDK's own deadline for a request. */
const DEFAULT_REQUEST_TIMEOUT_MS = 30_000;
const MAX_REQUEST_TIMEOUT_MS = 3_600_000;
/** The build puts the console beside the bundle. */
const BUILT_CONSOLE = fileURLToPath(new URL('console', import.meta.url));

/** A file that the build puts beside the bundle, or undefined for a server that runs from source. */
function built(name: string): URL | undefined {
  const file = new URL(name, import.meta.url);
  return existsSync(file) ? file : undefined;
}

type Flags = Omit<ServerOptions, 'log' | 'prices'> & {
  logLevel: string;
  prices?: string;
  json?: boolean;
};

/** Gives the path. An earlier file stays, since it may be for another PostgreSQL database. */
function saveFirstKey(directory: string, { id, key }: IssuedKey): string {
  try {
    prepareDataDirectory(directory);
    const path = resolve(directory, FIRST_KEY_FILE);
    if (createPrivateFile(path, `${key}\n`)) return path;
    createPrivateFile(`${path}-${id}`, `${key}\n`);
    return `${path}-${id}`;
  } catch (error) {
    throw new Error(
      `The store has no key, and the first one cannot be saved in ${directory} (${errorCode(error)}). Make one with \`nexus keys create\`, and start again.`,
      { cause: error },
    );
  }
}

async function announce({ url, grpcAddress, firstKey }: RunningServer, keyFile?: string) {
  const created = 'Created tenant "default", environment "default" and a key';
  if (keyFile) await printLine(`${created}, which is in ${keyFile}`);
  else if (firstKey) await printLine(`${created}, shown only now:\n\n  ${firstKey}\n`);
  if (grpcAddress) await printLine(`gRPC is on ${grpcAddress}`);
  await printLine(`Nexus is listening on ${url}`);
}

/** Resolves on the first signal. A second one then ends the process at once. */
function stopSignal(): Promise<void> {
  return new Promise((stopped) => {
    const stop = () => {
      process.off('SIGINT', stop).off('SIGTERM', stop);
      stopped();
    };
    process.on('SIGINT', stop).on('SIGTERM', stop);
  });
}

async function serve(flags: Flags): Promise<void> {
  const [{ pino }, { startServer }, { readPriceFile }] = await Promise.all([
    import('pino'),
    import('../../server.js'),
    import('../../core/stats/prices.js'),
  ]);
  const prices = flags.prices ? readPriceFile(flags.prices) : undefined;
  const log = pino({ level: flags.logLevel }, process.stderr);
  const encryptionKeys = process.env.NEXUS_ENCRYPTION_KEYS;
  const workers = { scanWorker: built('scan-worker.js'), otlpWorker: built('otlp-worker.js') };
  let keyFile: string | undefined;
  const keepFirstKey = (issued: IssuedKey) => {
    // Any other output is likely to be a log.
    if (!flags.json && !process.stdout.isTTY) keyFile = saveFirstKey(flags.data, issued);
  };
  const server = await startServer({
    ...flags,
    prices,
    encryptionKeys,
    ...workers,
    keepFirstKey,
    log,
  });
  const stopped = stopSignal();
  const { url, grpcAddress: grpc_address, firstKey: key } = server;
  await (flags.json ? printJson({ url, grpc_address, key }) : announce(server, keyFile));
  await stopped;
  log.info('stopping');
  await server.close();
}

export function addServeCommand(program: Command): void {
  const port = wholeNumber(0, 65_535);
  storeCommand(program, 'serve', 'run the server and the console')
    .addOption(envOption('--host <address>', 'the address to listen on').default('127.0.0.1'))
    .addOption(
      envOption('--port <n>', 'the HTTP port; 0 picks one').argParser(port).default(DEFAULT_PORT),
    )
    .addOption(envOption('--grpc-port <n>', 'also serve gRPC, on this port').argParser(port))
    .addOption(
      envOption('--max-inflight-bytes <n>', 'request bytes held at once; more is answered 503')
        .argParser(wholeNumber(MAX_BATCH_BYTES, Number.MAX_SAFE_INTEGER))
        .default(DEFAULT_INFLIGHT_BYTES),
    )
    .addOption(
      envOption('--request-timeout-ms <n>', 'time allowed for a request to arrive whole')
        .argParser(wholeNumber(1, MAX_REQUEST_TIMEOUT_MS))
        .default(DEFAULT_REQUEST_TIMEOUT_MS),
    )
    .addOption(
      envOption('--otlp-wait-ms <n>', 'how long an OTLP trace must be quiet before it is stored')
        .argParser(wholeNumber(1, MAX_WAIT_MS))
        .default(DEFAULT_WAIT_MS),
    )
    .addOption(envOption('--prices <file>', 'JSON that adds or overrides the prices of models'))
    .addOption(
      envOption('--console-dir <dir>', 'serve this build of the console').default(
        BUILT_CONSOLE,
        'the one included',
      ),
    )
    .addOption(
      envOption('--log-level <level>', 'info logs refusals, debug every request')
        .choices(['debug', 'info', 'error', 'silent'])
        .default('info'),
    )
    .addOption(new Option('--metrics', 'serve Prometheus metrics at /metrics, without a key'))
    .action(serve);
}
