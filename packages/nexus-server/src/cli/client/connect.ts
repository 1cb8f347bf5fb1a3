import { NexusClient } from '@rainlib/nexus-sdk';
import {
  isIdentifier,
  isShortString,
  MAX_IDENTIFIER_BYTES,
  MAX_SHORT_STRING_BYTES,
  textRule,
} from '@rainlib/nexus-sdk/internal';
import { type Command, InvalidArgumentError, type Option } from 'commander';
import { envOption } from '../options.js';

export interface ClientFlags {
  url?: string;
  apiKey?: string;
}

export function addClientOptions(command: Command): Command {
  return command
    .addOption(envOption('--url <url>', 'the Nexus server, such as http://127.0.0.1:4280'))
    .addOption(envOption('--api-key <key>', 'a key of that server'));
}

function checked(isValid: (text: string) => boolean, maxBytes: number): (text: string) => string {
  return (text) => {
    if (isValid(text)) return text;
    throw new InvalidArgumentError(`It ${textRule(maxBytes)}.`);
  };
}

export function customerOption(description: string): Option {
  const parser = checked((text) => text === '' || isShortString(text), MAX_SHORT_STRING_BYTES);
  return envOption('--customer <id>', description).argParser(parser);
}

export function sessionOption(description: string): Option {
  const parser = checked(isIdentifier, MAX_IDENTIFIER_BYTES);
  return envOption('--session <id>', description).argParser(parser);
}

/** The SDK's own variable serves too, so that a shell set up for an application needs no more. */
export function connect({ url = process.env.NEXUS_BASE_URL, apiKey }: ClientFlags): NexusClient {
  if (!url) throw new Error('give the server with --url or NEXUS_URL');
  if (!apiKey) throw new Error('give a key with --api-key or NEXUS_API_KEY');
  return new NexusClient({ baseUrl: url, apiKey });
}
