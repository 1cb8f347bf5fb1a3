// A request of any provider, as its system prompt, messages, tools and settings.

import { mapMessage } from '@rainlib/nexus-sdk/capture';
import { fieldsIn, type JsonObject, storedApi } from '@rainlib/nexus-sdk/internal';
import type { RebuiltBody } from '../calls/call-reader.js';
import { contentParts } from '../content.js';
import { asOneView } from '../decode.js';
import { writtenKeys } from '../exact-json.js';
import { Place } from '../providers/api.js';
import { fieldNames } from '../providers/index.js';
import type { MessageView } from '../view.js';

export type CallBody = Pick<RebuiltBody, 'api' | 'value'>;

/** One message, tool or setting. */
export interface RequestItem {
  /** Of a tool or a setting. */
  name?: string | undefined;
  value: unknown;
  /** Of a message, or of a part of the system prompt. */
  view?: (() => MessageView) | undefined;
}

export type Sections<Item = RequestItem> = Record<
  'system' | 'messages' | 'tools' | 'settings',
  Item[]
>;

const SYSTEM_FIELDS = fieldNames('system');
const MESSAGE_FIELDS = fieldNames('messages');
const TOOL_HOLDERS = fieldNames('toolHolders');
const TOOL_GROUPS = fieldNames('toolGroups');

const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value ?? []].flat());
const opensPrompt = (message: unknown) =>
  ['system', 'developer'].includes(fieldsIn(message).role as string);

function toolItem(tool: unknown): RequestItem {
  const fields = fieldsIn(tool);
  const held = TOOL_HOLDERS.map((holder) => fieldsIn(fields[holder]).name);
  // Gemini names a built-in tool by its only key.
  const names = [fields.name, ...held, fields.server_label, fields.type, ...Object.keys(fields)];
  const found = names.find((each) => typeof each === 'string');
  return { name: found, value: tool };
}

function withoutGroup(tool: unknown): unknown[] {
  const members = Object.entries(fieldsIn(tool));
  const [, grouped] = members.find(([key, value]) => TOOL_GROUPS.includes(key) && value) ?? [];
  if (!Array.isArray(grouped)) return [tool];
  const rest = members.filter(([key]) => !TOOL_GROUPS.includes(key));
  return rest.length > 0 ? [...grouped, Object.fromEntries(rest)] : grouped;
}

function contentView(role: string, value: unknown): MessageView {
  return { kind: 'message', role, parts: contentParts([value]) };
}

function messageView(api: unknown, value: unknown): MessageView {
  try {
    const view = asOneView((storedApi(api)?.readPrompt({}).map ?? mapMessage)(value));
    return view.kind === 'message' ? view : { kind: 'message', role: 'tool', parts: [view] };
  } catch {
    return contentView(typeof value === 'string' ? 'user' : 'input', value);
  }
}

/** Every field lands in some section. */
export function sectionsOf({ api, value: request }: CallBody): Sections {
  // The AI SDK's gateway calls its messages a prompt, which elsewhere is a stored one or a text.
  const messageFields = Array.isArray(request.prompt) ? ['prompt'] : MESSAGE_FIELDS;
  const messages = messageFields
    .flatMap((name) => asList(request[name]))
    .map((value) => ({ value, view: () => messageView(api, value) }));
  const first = messages.findIndex(({ value }) => !opensPrompt(value));
  const opening = messages.splice(0, first < 0 ? messages.length : first);
  const apart = SYSTEM_FIELDS.flatMap((name) =>
    asList(fieldsIn(request[name]).parts ?? request[name]),
  ).map((value) => ({ value, view: () => contentView('system', value) }));

  // Bedrock keeps its tools beside the choice among them.
  const { tools: configured, ...toolConfig } = fieldsIn(request.toolConfig);
  const settings = writtenKeys(request)
    .filter((name) => ![...SYSTEM_FIELDS, ...messageFields, 'tools'].includes(name))
    .map((name) => ({ name, value: name === 'toolConfig' ? toolConfig : request[name] }))
    .filter(({ value }) => value !== toolConfig || Object.keys(toolConfig).length > 0);
  return {
    system: [...apart, ...opening],
    messages,
    tools: asList(request.tools ?? configured)
      .flatMap(withoutGroup)
      .map(toolItem),
    settings,
  };
}

/** The whole of a message as one text, if it holds nothing else. */
export function plainText(item: RequestItem | undefined): string | undefined {
  const texts = item?.view?.().parts.map((part) => (part.kind === 'text' ? part.text : undefined));
  return !texts || texts.includes(undefined) ? undefined : texts.join('\n');
}

/** What a tape's failure calls the places of a request that people change most, by their pointers. */
export function labelsOf(request: JsonObject): Record<string, string> {
  const body = new Place(request, 1);
  const labels: Record<string, string> = {};
  const label = ({ ref, isGiven }: Place, words: string) => {
    if (isGiven) labels[ref.$at as string] = words;
  };
  for (const name of SYSTEM_FIELDS) label(body.at(name), 'system prompt');
  for (const list of [...MESSAGE_FIELDS, 'prompt'].map((name) => body.at(name))) {
    for (let at = 0; opensPrompt(list.at(at).value); at++) label(list.at(at), 'system prompt');
  }
  const listed = [...body.at('tools').items(), ...body.at('toolConfig').at('tools').items()];
  const grouped = (tool: Place) => TOOL_GROUPS.flatMap((group) => tool.at(group).items());
  for (const tool of listed.flatMap((each) => [each, ...grouped(each)])) {
    const holders = [tool, ...TOOL_HOLDERS.map((holder) => tool.at(holder))];
    const name = holders.map((holder) => holder.at('name')).find(({ isText }) => isText);
    if (name) label(tool, `tool ${name.value}`);
  }
  return labels;
}
