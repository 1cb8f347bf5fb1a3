import {
  endingOfThrow,
  isMcpFailure,
  isShortString,
  providerOf,
} from '@rainlib/nexus-sdk/internal';
import { aiSdk } from '../dialects/ai-sdk.js';
import { genAi } from '../dialects/gen-ai.js';
import { openInference } from '../dialects/openinference.js';
import type { Content, Facts, Outline, Role, Thrown, Tokens } from '../part.js';
import type { OtlpRecord } from '../wire/records.js';
import { maskError, secretsOfAttributes } from './credentials.js';
import { type Dialect, type Findings, isPlaceholder, type SpanReader } from './span-reader.js';
import { fillIn, nameAt, nameOf, textOf } from './values.js';

/** Where two say the same thing of a span, the first is believed. */
const DIALECTS: Dialect[] = [aiSdk, openInference, genAi];

/** Attributes that hold content in a form which no dialect here reads. */
const UNREAD_ATTRIBUTES = [
  'gcp.vertex.agent.llm_request',
  'gen_ai.prompt',
  'gen_ai.prompt.0.role',
  'gen_ai.prompt.0.content',
  'gen_ai.prompt.0.user',
  'gen_ai.completion',
  'gen_ai.completion.0.content',
  'langfuse.observation.input',
  'mlflow.spanInputs',
  'braintrust.input_json',
  'all_messages_events',
  'request_data',
];

export const CUSTOMER_ATTRIBUTE = 'nexus.customer';

/** `gen_ai.conversation.id` comes first, since `session.id` can also mean a browser's session. */
const SESSION_KEYS = [
  ...DIALECTS.toReversed().flatMap((dialect) => dialect.sessionKeys),
  'langfuse.session.id',
];

/** Any other attribute may hold what a user wrote, and a snapshot's attributes are not encrypted. */
const LABELS = [
  'gen_ai.operation.name',
  'gen_ai.provider.name',
  'openinference.span.kind',
  'error.type',
  'http.request.method',
  'http.route',
  'http.response.status_code',
  'db.system.name',
  'rpc.method',
];
/** Some libraries put an error's whole message in `error.type`. */
const LABEL_VALUE = /^[\w.:/{}<>*$-]{1,128}$/;
const TIME_DIGITS = 20;

function timeText(nanos: bigint): string {
  return String(nanos).padStart(TIME_DIGITS, '0');
}

function labelsOf({ attributes, resource, scope }: OtlpRecord): Outline['labels'] {
  const labels: Outline['labels'] = {};
  const service = nameAt(resource, 'service.name');
  if (service) labels['service.name'] = service;
  if (LABEL_VALUE.test(scope)) labels['otel.scope.name'] = scope;
  for (const key of LABELS) {
    const value = attributes.get(key);
    if (typeof value === 'number' || (typeof value === 'string' && LABEL_VALUE.test(value))) {
      labels[key] = value;
    }
  }
  return labels;
}

/** Null if the record names a customer that is not valid, since no other name would be safe. */
export function customerOf({ attributes, resource }: OtlpRecord): string | undefined | null {
  const given = attributes.get(CUSTOMER_ATTRIBUTE) ?? resource.get(CUSTOMER_ATTRIBUTE) ?? '';
  const customer = typeof given === 'number' ? String(given) : given;
  if (customer === '') return undefined;
  return isShortString(customer) ? customer : null;
}

/** The attribute, if any, in which a record has content that no dialect reads. */
export function unreadAttribute({ attributes }: OtlpRecord): string | undefined {
  return UNREAD_ATTRIBUTES.find((key) => (attributes.get(key) ?? '{}') !== '{}');
}

function thrownIn({ attributes, events, statusMessage }: OtlpRecord): Thrown {
  const exception = events.findLast(({ name }) => name === 'exception')?.attributes;
  const name = textOf(exception?.get('exception.type') ?? attributes.get('error.type'));
  return { name, message: textOf(exception?.get('exception.message')) ?? textOf(statusMessage) };
}

function masked({ name, message }: Thrown, { attributes }: OtlpRecord): Thrown {
  const secrets = secretsOfAttributes(attributes);
  return { name: maskError(name, secrets), message: maskError(message, secrets) };
}

/** Python names a class with its module. With no name, a status message may begin with the class. */
function endingOf({ name, message = '' }: Thrown): Facts['ending'] {
  const ownName = name?.slice(name.lastIndexOf('.') + 1) ?? /^\w+(?=[(:])/.exec(message)?.[0];
  const ending = endingOfThrow({ name: ownName });
  return ending === 'failed' ? undefined : ending;
}

/** By the host alone. A library's own word names the API, which many other hosts speak too. */
function providerIn({ attributes }: OtlpRecord): string | undefined {
  const host = nameAt(attributes, 'server.address');
  return host && providerOf(host.includes('://') ? host : `https://${host}`);
}

/** Asks every dialect about a span. The first that gives it a role decides what it is. */
export function readSpan(
  span: OtlpRecord,
  reader: SpanReader,
  assumed?: Role,
): { outline: Outline; content: Content } {
  const findings = DIALECTS.map((dialect) => dialect.facts(span, reader));
  const found = findings.reduce<Findings>(fillIn, {});
  const { session, failed: saidToFail, thrown = thrownIn(span), isCut, ...rest } = found;
  const { total_tokens, ...facts } = { ...rest, ...billedTokens(found) };
  facts.role ??= assumed;
  if (facts.role === 'model') facts.provider = providerIn(span);
  // A pause passes through every span above its tool too, and fails none of them.
  else facts.ending ??= endingOf(thrown);
  let failed = !facts.ending && (span.failed || saidToFail === true);
  const isPausedTool = facts.role === 'tool' && facts.ending === 'paused';
  const content: Content = { error: failed || isPausedTool ? masked(thrown, span) : undefined };
  for (const [index, dialect] of DIALECTS.entries()) {
    const role = findings[index]?.role ?? assumed;
    if (!role || role !== facts.role || (content.input && content.output)) continue;
    fillIn(content, dialect.content(span, role, reader));
  }
  if (isPlaceholder(content.result)) content.result = undefined;
  failed ||= isMcpFailure(content.result);
  if (isCut) reader.gap('truncated');
  // Only OpenInference has a second copy of the messages with which to make up for a loss.
  const isRepaired = span.attributes.has('input.value');
  if (span.dropped && facts.role === 'model' && !isRepaired) reader.gap('truncated');
  const outline: Outline = {
    source: 'span',
    parentId: span.parentId || undefined,
    remoteParent: span.remoteParent || undefined,
    name: nameOf(span.name) ?? 'unnamed',
    start: timeText(span.start),
    end: timeText(span.end),
    failed,
    session:
      nameAt(span.attributes, ...SESSION_KEYS) ?? session ?? nameAt(span.resource, ...SESSION_KEYS),
    customer: customerOf(span) ?? undefined,
    facts,
    labels: labelsOf(span),
  };
  return { outline, content };
}

/** Makes input and output come to what is billed, where a library counts some of either apart. */
function billedTokens(findings: Findings): Tokens {
  const { input_tokens: input, output_tokens: output, total_tokens: total } = findings;
  if (input === undefined || output === undefined) return {};
  const cache = (findings.cached_tokens ?? 0) + (findings.cache_write_tokens ?? 0);
  const leavesOutCache = input < cache || total === input + cache + output;
  const input_tokens = leavesOutCache ? input + cache : input;
  return { input_tokens, output_tokens: Math.max(output, (total ?? 0) - input_tokens) };
}
