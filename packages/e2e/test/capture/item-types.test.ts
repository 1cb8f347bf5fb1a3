// Every type of item and block in the providers' packages has its place here, or the test fails.

import { createRequire } from 'node:module';
import { captureFetch } from '@rainlib/nexus-sdk/capture';
import { InMemoryRecorder } from '@rainlib/nexus-sdk/testing/memory';
import ts from 'typescript';
import { expect, test } from 'vitest';

const require = createRequire(import.meta.url);
const words = (text: string) => text.trim().split(/\s+/);

/** By the events that one of them gives in a reply, with the role of a message. */
const RESPONSE_ITEMS = {
  assistant: words(`message reasoning compaction item_reference agent_message additional_tools
    mcp_list_tools mcp_approval_request`),
  user: ['mcp_approval_response'],
  system: words('configuration_update compaction_trigger current_time_reminder reasoning_deadline'),
  'tool.called': words(`function_call custom_tool_call computer_call local_shell_call shell_call
    apply_patch_call tool_search_call program clock_call multi_agent_call video_metadata_call
    video_read_call`),
  'tool.completed': words(`function_call_output custom_tool_call_output computer_call_output
    local_shell_call_output shell_call_output apply_patch_call_output tool_search_output
    program_output clock_call_output multi_agent_call_output video_metadata_call_output
    video_read_call_output`),
  'tool.called tool.completed': words(`file_search_call web_search_call image_generation_call
    code_interpreter_call mcp_call`),
};
const ANTHROPIC_BLOCKS = {
  assistant: words(`text image document search_result thinking redacted_thinking container_upload
    compaction tool_addition tool_removal mcp_tool_listing fallback`),
  'tool.called': words('tool_use server_tool_use mcp_tool_use'),
  'tool.completed': words(`tool_result mcp_tool_result web_search_tool_result web_fetch_tool_result
    advisor_tool_result code_execution_tool_result bash_code_execution_tool_result
    text_editor_code_execution_tool_result tool_search_tool_result`),
};

/** One value of each member of these unions, with every field that its type has. */
function samplesOf(module: string, unions: string[]): Record<string, string>[] {
  const file = require.resolve(module).replace(/\.js$/, '.d.ts');
  const program = ts.createProgram([file], {
    noResolve: true,
    noLib: true,
    types: [],
    strict: true,
  });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(file)),
  );
  const members = unions.flatMap(
    (name) => checker.getDeclaredTypeOfSymbol(exported.find((each) => each.name === name)).types,
  );
  const values = { role: 'assistant', status: 'completed', error: null, is_error: false };
  return members.map((member) => ({
    ...Object.fromEntries(
      member.getProperties().map(({ name }) => [name, name in values ? values[name] : name]),
    ),
    type: checker.getTypeOfSymbol(member.getProperty('type')).getNonNullableType().value,
  }));
}

async function eventsOf(path: string, reply: object) {
  const recorder = new InMemoryRecorder();
  const tap = captureFetch(recorder.session('s'), { fetch: async () => Response.json(reply) });
  await (
    await tap(path, { method: 'POST', body: '{"model":"m","input":[],"messages":[]}' })
  ).text();
  await recorder.close();
  return (await recorder.events()).slice(1, -1);
}

test.each([
  ['openai-7/resources/responses/responses', ['ResponseInputItem', 'ResponseOutputItem']],
  [
    'openai-7/resources/beta/responses/responses',
    ['BetaResponseInputItem', 'BetaResponseOutputItem'],
  ],
  [
    '@anthropic-ai/sdk/resources/beta/messages/messages',
    ['BetaContentBlockParam', 'BetaContentBlock'],
  ],
])('each type in %s has its place, and a tool has its value', async (module, unions) => {
  const isOpenAI = module.startsWith('openai');
  const places = Object.entries(isOpenAI ? RESPONSE_ITEMS : ANTHROPIC_BLOCKS);
  const samples = samplesOf(module, unions);
  expect(samples.length).toBeGreaterThan(30);
  for (const item of samples) {
    const events = await (isOpenAI
      ? eventsOf('/responses', { output: [item] })
      : eventsOf('/messages', { role: 'assistant', content: [item] }));
    const [place] = places.find(([, types]) => types.includes(item.type)) ?? ['no place'];
    expect(events.map(({ type, payload }) => payload.role ?? type).join(' '), item.type).toBe(
      place,
    );
    for (const { payload } of events)
      expect([payload.arguments, payload.result], item.type).not.toContain(null);
  }
});
