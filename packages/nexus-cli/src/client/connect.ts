import { NexusClient } from '@rainlib/nexus-sdk';
import type { Command, Option } from 'commander';
import { envOption, identifier, shortName } from '../options.js';

export interface ClientFlags {
  url?: string;
  apiKey?: string;
}

export function addClientOptions(command: Command): Command {
  return command
    .addOption(envOption('--url <url>', 'the Nexus server, such as http://127.0.0.1:4280'))
    .addOption(envOption('--api-key <key>', 'a key of that server'));
}

export function customerOption(description: string): Option {
  return envOption('--customer <id>', description).argParser(shortName);
}

export function sessionOption(description: string): Option {
  return envOption('--session <id>', description).argParser(identifier);
}

/** The SDK's own variable serves too, so that a shell set up for an application needs no more. */
export function connect({ url = process.env.NEXUS_BASE_URL, apiKey }: ClientFlags): NexusClient {
  if (!url) throw new Error('give the server with --url or NEXUS_URL');
  if (!apiKey) throw new Error('give a key with --api-key or NEXUS_API_KEY');
  return new NexusClient({ baseUrl: url, apiKey });
}
