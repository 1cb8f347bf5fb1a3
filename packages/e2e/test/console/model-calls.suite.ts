import { memorySpool, Recorder } from '@rainlib/nexus-sdk';
import { captureFetch } from '@rainlib/nexus-sdk/capture';
import { beforeAll, expect, it } from 'vitest';
import { PIXEL, recordParallelSession } from '../../support/agent-session.js';
import { describeConsole, eventually, text } from '../../support/console.js';
import { say, tool } from '../../support/seed-session.js';

describeConsole('model calls in the console', (app) => {
  beforeAll(() => app.seedAgent());

  async function openAtEnd() {
    const tab = await app.open('replay', { session: 'agent' });
    await tab.button('Last event').click();
    await text(tab.conversation).toMatch(/Be brief.*It is in Oslo/s);
    return tab;
  }

  it('has a region for each pane, and one for playback', async () => {
    const { page } = await app.open('replay', { session: 'agent' });
    const names = (regions) => regions.map((region) => region.ariaLabel);
    await eventually(() => page.getByRole('region').evaluateAll(names)).toEqual([
      'Timeline',
      'Conversation',
      'Inspector',
      'Playback',
    ]);
  });

  it('gives each reply its facts once, and bookkeeping neither a card nor a step', async () => {
    const { conversation, timeline, page, inspector } = await openAtEnd();
    const shown = await conversation.innerText();
    expect(shown.match(/gpt-test · \d+ ms · 900 tokens in \(800 cached\), 12 out/g)).toHaveLength(
      3,
    );
    expect(shown + (await timeline.getByRole('listbox').innerText())).not.toMatch(
      /model\.(requested|completed)/,
    );
    await text(page.locator('.facts')).toMatch(/3 model calls\s+2,700 tokens in, 36 out/);
    await page.keyboard.press('ArrowLeft');
    await text(inspector).toContain('Be kind');
    await page.getByLabel('Find text').fill('refund');
    await page.keyboard.press('Enter');
    await text(conversation).toMatch(/1 of 1 match.*This match is in the inspector/s);
    await text(inspector.locator('mark')).toBe('refund');
  });

  it('nests a sub-agent under its call, and folds it without hiding its failure', async () => {
    const { conversation } = await openAtEnd();
    const call = conversation.getByRole('article').filter({ hasText: 'ask_tracer' });
    await text(call).toMatch(
      /Arguments.*tracer.*scanner offline.*Last seen in Oslo.*Result\s+Oslo/s,
    );
    await call.getByRole('button', { name: /^tracer/ }).click();
    await text(call).toMatch(/3 steps\s+1 failed\s+Result/);
  });

  it("opens a request whole, and marks what changed since its own agent's last", async () => {
    const { page, button } = await openAtEnd();
    await button('Request').last().click();
    const section = (name) => page.getByRole('dialog').getByRole('region', { name });
    await text(section('System prompt').locator('del')).toBe('brief');
    await text(section('System prompt').locator('ins')).toBe('kind');
    await text(section('Messages')).toMatch(
      /2 new.*Where is this bag.*new.*ask_tracer.*new.*Oslo/s,
    );
    await text(section('Tools')).toMatch(/1 new.*ask_tracer.*refund.*new/s);
    await text(section('Settings')).toMatch(/model\s+gpt-test\s+temperature\s+0 1\s+changed/);
    await page.keyboard.press('Escape');
    await button('Request').nth(1).click();
    await text(page.getByRole('dialog')).toMatch(/no earlier one.*Trace X1/s);
  });

  it('shows an embedded image only on a click', async () => {
    const { page, conversation } = await openAtEnd();
    expect(await page.locator('img').count()).toBe(0);
    await conversation.getByRole('button', { name: /^Show image \(PNG/ }).click();
    await eventually(() =>
      conversation.locator('img').evaluate((image) => image.naturalWidth),
    ).toBe(1);
  });

  it('shows images that were too large for their events, and the whole reply', async () => {
    const large = (mebibytes) =>
      Buffer.concat([Buffer.from(PIXEL, 'base64'), Buffer.alloc(mebibytes * 2 ** 20)]).toString(
        'base64',
      );
    const recorder = new Recorder({
      client: app.client,
      spool: memorySpool(),
      contentCapture: 'FULL',
    });
    const drawn = {
      type: 'image_generation_call',
      id: 'ig',
      status: 'completed',
      result: large(1),
    };
    const reply = { id: 'resp_77', status: 'completed', output: [drawn] };
    const tapped = captureFetch(recorder.session('photo'), {
      fetch: async () => Response.json(reply),
    });
    const photo = { type: 'input_image', image_url: `data:image/png;base64,${large(2)}` };
    const body = JSON.stringify({ model: 'gpt-test', input: [{ role: 'user', content: [photo] }] });
    await (await tapped('http://127.0.0.1/v1/responses', { method: 'POST', body })).text();
    await recorder.close();

    const { page, conversation, button } = await app.open('replay', { session: 'photo' });
    await conversation.getByRole('button', { name: 'Show image (PNG, 2.0 MiB)' }).click();
    await conversation.getByRole('button', { name: 'Show image (PNG, 1.0 MiB)' }).click();
    const widths = (images) => images.map((image) => image.naturalWidth);
    await eventually(() => conversation.locator('img').evaluateAll(widths)).toEqual([1, 1]);
    await button('Reply').click();
    await text(page.getByRole('dialog')).toMatch(/resp_77.*Show image \(PNG, 1.0 MiB/s);
  });

  it('shows a broken stream as one attempt, and a call that never ended as unfinished', async () => {
    const request = (call) => ({
      type: 'model.requested',
      schema: 'ai.request.v1',
      payload: {},
      ai: { call },
    });
    const half = { role: 'assistant', content: 'Half', extra: { incomplete: true } };
    await app.seed('broken', [
      request('a'),
      { type: 'message.delta', schema: 'ai.chat.v1', payload: half, ai: { call: 'a' } },
      {
        type: 'model.failed',
        schema: 'ai.chat.v1',
        payload: { error: 'reset' },
        ai: { call: 'a' },
      },
    ]);
    await app.seed('broken', [{ ...request('b'), sequence: 4 }], { operationId: 'crashed' });
    const { page, conversation, inspector } = await app.open('replay', {
      session: 'broken',
      event: 'e4',
    });
    await eventually(() => conversation.getByRole('article').allInnerTexts()).toEqual([
      expect.stringMatching(/model\.failed\s+cut short.*Half\s+reset/s),
      expect.stringContaining('Unfinished: no reply was recorded'),
    ]);
    await inspector.locator('a[href*="#/trace"]').click();
    await text(page.locator('.facts')).toContain('UNFINISHED');
    await text(page.getByRole('option').last()).toMatch(
      /model\.requested\s+unfinished in this trace/,
    );
  });

  it('draws calls and timed tools as bars', async () => {
    const { page } = await app.open('trace', { session_id: 'agent' });
    await page.locator('.row-link').click();
    const bars = page.getByRole('option').filter({ has: page.locator('.span-bar') });
    await eventually(async () => (await bars.locator('[title]').allInnerTexts()).sort()).toEqual([
      ...Array(3).fill('model.completed · gpt-test'),
      'tool.completed · ask_tracer',
      'tool.failed · scan',
    ]);
  });

  it('keeps parallel sub-agents apart, and tells how each tool ended', async () => {
    await recordParallelSession(app.client, 'parallel');
    const { page, conversation, button } = await app.open('replay', { session: 'parallel' });
    await button('Last event').click();
    await text(conversation).toMatch(/^Known only from the request.*Dana.*retried attempt/ms);
    const card = (name) => conversation.locator('.tool-card').filter({ hasText: name }).first();
    await text(card('ask_billing')).toMatch(/ask_ledger.*ledger answers.*billing answers/s);
    await text(card('ask_shipping')).toMatch(/ask_carrier.*failed.*carrier is down/s);
    expect(await card('ask_shipping').innerText()).not.toMatch(/ledger|billing/);
    await text(card('approve')).toMatch(/paused.*Paused.*a manager/s);
    await text(card('policy')).toMatch(/Result.*insured.*Sent to the model\s+economy/s);
    await text(card('weather')).toMatch(/outcome unknown.*rain/s);
    await text(card('notify')).toContain('unfinished');
    await text(conversation).toMatch(/gpt-test .*\(40 written to the cache\)/);

    await page.getByRole('region', { name: 'Inspector' }).locator('a[href*="#/trace"]').click();
    await page.setViewportSize({ width: 1360, height: 1200 });
    await page.getByRole('listbox', { name: 'Spans' }).press('Home');
    const outline = (rows) =>
      rows
        .map(
          (row) =>
            `${row.style.getPropertyValue('--depth')} ${[...row.children].map((part) => part.textContent).join(' ')}`,
        )
        .join('\n');
    const waterfall = () => eventually(() => page.locator('.span-name').evaluateAll(outline));
    await waterfall().toContain('notify unfinished in this trace');
    await waterfall().toMatch(
      /0 tool.called · ask_billing\n(?:[12] .*\n)*?1 tool.called · ask_ledger billing\n(?:2 .*\n)*?2 message.completed ledger\n(?:[12] .*\n)*0 tool.called · ask_shipping\n(?:1 .*\n)*?1 tool.called · ask_carrier shipping\n2 tool.failed · ask_carrier shipping/,
    );
  });

  it('claims no more of a tool, a stream or a prompt than was recorded', async () => {
    const incomplete = { role: 'assistant', content: 'Half', extra: { incomplete: true } };
    await app.seed('truth', [
      say('system', 'Be exact.'),
      tool('called', { name: 'untimed', arguments: {} }),
      tool('completed', { result: 'fine', error: '' }),
      tool('called', { name: 'unread', arguments: {} }),
      { type: 'tool.completed', schema: 'ai.tool.v1', contentCapture: 'DISABLED' },
      say('system', 'Be exact.'),
      { ...say('assistant', '', 'message.delta'), payload: incomplete },
      {
        ...say('assistant', '', 'model.failed'),
        ai: { provider: 'groq' },
        payload: { content: 'So', error: 'reset' },
      },
    ]);
    const { conversation } = await app.open('replay', { session: 'truth', event: 'e8' });
    await text(conversation).toMatch(
      /untimed\s+c1\s+Arguments.*fine.*cannot tell which result.*The same as #1.*cut short.*groq.*So\s+reset/s,
    );
  });
});
