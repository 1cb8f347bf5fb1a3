import { anthropic } from './anthropic.js';
import type { Fields, ProviderApi } from './api.js';
import { converse } from './bedrock.js';
import { gateway } from './gateway.js';
import { gemini } from './gemini.js';
import { chat } from './openai-chat.js';
import { responses } from './openai-responses.js';
import { plain } from './plain.js';

const APIS = [anthropic, chat, responses, gemini, converse, gateway, plain];

/** Undefined unless a tap records that API's calls as they were sent. */
export function providerApi(name: string | undefined): ProviderApi | undefined {
  return APIS.find(({ names }) => names.includes(name ?? ''));
}

/** The names of every API hold for any request, since gateways and frameworks mix them. */
export function fieldNames(kind: keyof Fields): string[] {
  return [...new Set(APIS.flatMap(({ fields }) => fields?.[kind] ?? []))];
}
