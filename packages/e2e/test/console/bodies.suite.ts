import { join } from 'node:path';
import { NexusClient } from '@rainlib/nexus-sdk';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { describeConsole, download, eventually, text } from '../../support/console.js';
import { runSql } from '../../support/postgres.js';
import { say, seedSession, tool } from '../../support/seed-session.js';

const TWO = [say('user', 'Private question'), say('assistant', 'Private answer')];

describeConsole('bodies in the console', (app) => {
  async function run(...args) {
    expect(await app.server.run([...args, '--tenant', 'default'])).toMatchObject({ status: 0 });
  }

  /** Records a session in an environment of its own, and gives that environment's key. */
  async function seedUnderPolicy(environment, ...policy) {
    const apiKey = await app.server.createKey({ environment });
    await run('policy', 'set', '--environment', environment, ...policy);
    await seedSession(new NexusClient({ baseUrl: app.server.url, apiKey }), environment, TWO);
    return apiKey;
  }

  async function expectMissing(tab, message) {
    await text(tab.inspector).toMatch(message);
    await tab.button('Next event').click();
    await text(tab.position).toBe('2 / 2');
    await text(tab.inspector).toMatch(message);
    expect(await tab.page.locator('body').innerText()).not.toContain('Private');
  }

  it('says that a body was not captured', async () => {
    const bare = { type: 'message.completed', schema: 'ai.chat.v1' };
    await app.seed('bare', [
      { ...bare, contentCapture: 'DISABLED' },
      { ...bare, contentCapture: 'DIGEST_ONLY' },
    ]);
    await expectMissing(
      await app.open('replay', { session: 'bare' }),
      /Not captured.*without a body/s,
    );
  });

  it('says that a body was discarded', async () => {
    const key = await seedUnderPolicy('strict', '--capture', 'METADATA_ONLY');
    await expectMissing(
      await app.open('replay', { session: 'strict' }, { key }),
      /Discarded.*capture policy/s,
    );
  });

  it('says that a body has expired', async () => {
    const key = await seedUnderPolicy('brief', '--retention-days', '1');
    // Only this environment has a retention period, so ageing every row expires only its own.
    const age = `update spans set received_at = received_at - ${2 * 86_400_000}`;
    const { database } = app.server;
    if (database.startsWith('postgres')) await runSql(database, age);
    else new Database(join(database, 'nexus.db')).exec(age).close();
    await expectMissing(
      await app.open('replay', { session: 'brief' }, { key }),
      /Expired.*retention/s,
    );
  });

  it('says that a body was erased, and forgets it on reload', async () => {
    await app.seed('gone', TWO);
    const tab = await app.open('replay', { session: 'gone' });
    await text(tab.conversation).toContain('Private question');
    await run('erase', '--environment', app.environment, '--session', 'gone');
    await tab.button('Reload').click();
    await expectMissing(tab, /Erased.*on request/s);
  });

  it('says that the key may not read bodies', async () => {
    await app.seed('locked', TWO);
    const key = await app.server.createKey({ permissions: ['metering.view'] });
    const tab = await app.open('replay', { session: 'locked' }, { key });
    await expectMissing(tab, /No permission.*trace\.content\.view/s);
    await tab.page.getByLabel('Find text').fill('question');
    await text(tab.conversation).toMatch(/Not searched: 2 events.*trace\.content\.view/s);
    await tab.button('Download').click();
    await tab.page.getByText(/Nothing was downloaded.*trace\.content\.view/).waitFor();
  });

  it('says when bodies cannot be read, and under Follow recovers by itself', async () => {
    await app.seed('flaky', TWO);
    const prepare = (page) => page.route('**/session-contents*', (route) => route.abort());
    const { page, conversation } = await app.open(
      'replay',
      { session: 'flaky', follow: '1' },
      { prepare },
    );
    await text(page.getByRole('alert')).toContain('The server cannot be reached.');
    await page.unrouteAll();
    await text(conversation).toMatch(/Private question.*Private answer/s);
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  it('shows an unknown or malformed schema as its original JSON', async () => {
    await app.seed('odd', [
      { type: 'refund.issued', schema: 'acme.refund.v1', payload: { cents: 4200 } },
      { type: 'message.completed', schema: 'ai.chat.v1', payload: { speaker: 'nobody' } },
      { type: 'tool.called', schema: 'ai.tool.v1', payload: null },
    ]);
    const { page, inspector, conversation } = await app.open('replay', { session: 'odd' });
    await text(inspector).toMatch(/No adapter reads acme\.refund\.v1.*cents: 4200/s);
    await page.keyboard.press('ArrowRight');
    await text(inspector).toMatch(/does not fit ai\.chat\.v1.*speaker: "nobody"/s);
    await page.keyboard.press('ArrowRight');
    await text(conversation).toMatch(/cents: 4200.*speaker: "nobody".*null/s);
  });

  it('draws native and Nylorun bodies as messages and tool cards', async () => {
    const use = { type: 'tool_use', id: 'c1', name: 'find_bag', input: {} };
    const thought = { type: 'thinking', thinking: 'Look it up.', signature: 'abc' };
    const native = (schema, payload) => ({ type: 'message.completed', schema, payload });
    await app.seed('native', [
      native('nylorun.event/2', { type: 'command.message', payload: { content: 'Where is it?' } }),
      native('anthropic.messages.v1', { role: 'assistant', content: [thought, use] }),
      native('openai.chat.v1', { role: 'tool', tool_call_id: 'c1', content: 'OSL' }),
      native('langchain.message.v1', { type: 'ai', content: 'In Oslo.' }),
    ]);
    const { conversation } = await app.open('replay', { session: 'native', event: 'e4' });
    await text(conversation).toMatch(
      /user.*Where is it\?.*thinking\s+Look it up.*find_bag.*Result\s+OSL.*assistant.*In Oslo\./is,
    );
  });

  it('opens a tree to twelve levels, and leaves the rest to Raw JSON', async () => {
    const body = `${'{"in":'.repeat(14)}"core"${'}'.repeat(14)}`;
    await app.seed('deep', [{ type: 'deep', schema: 'acme.deep.v1', text: body }]);
    const { inspector, button } = await app.open('replay', { session: 'deep' });
    const closed = inspector.getByRole('button', { expanded: false });
    await closed.waitFor();
    while (await closed.count()) await closed.click();
    expect(await inspector.getByRole('button', { expanded: true }).count()).toBe(12);
    await text(inspector).toContain('Deeper than 12 levels');
    await button('Raw JSON').click();
    await text(inspector.locator('pre')).toBe(body);
  });

  it('keeps the spelling of numbers in cards, the tree, Raw JSON, a copy and the download', async () => {
    const body = '{"call_id": "c1",  "result": [9007199254740993, 1.10, 1e400, -0]}';
    const spelled = /9007199254740993.*1\.10.*1e400.*-0/s;
    await app.seed('numbers', [{ ...tool('completed', {}), text: body }]);
    const tab = await app.open('replay', { session: 'numbers' });
    const { page, inspector, conversation, button } = tab;
    await text(conversation).toMatch(spelled);
    await text(inspector).toMatch(spelled);
    await button('Raw JSON').click();
    await text(inspector.locator('pre')).toBe(body);
    await button('Copy body').click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(body);
    expect(JSON.parse(await download(tab)).span.output_preview).toBe(body);
  });

  it('keeps key order, the direction of each line, and long text as it was when selected', async () => {
    const body = `{"10":"${'word '.repeat(9000)}","2":0}`;
    await app.seed('as-is', [
      say('user', 'Hello\nمرحبا'),
      { type: 'x', schema: 'acme.x.v1', text: body },
    ]);
    const { inspector, conversation, button } = await app.open('replay', {
      session: 'as-is',
      event: 'e2',
    });
    await text(inspector).toMatch(/10: "word.*2: 0/s);
    const [english, arabic] = await conversation.getByText('Hello').evaluate((element) => {
      const range = new Range();
      range.selectNodeContents(element);
      const lefts = [...range.getClientRects()].map(({ left }) => left);
      return [lefts[0], lefts.at(-1)];
    });
    expect(arabic - english).toBeGreaterThan(300);
    await button('Raw JSON').click();
    await inspector.getByText('Show all').click();
    const selected = await inspector.locator('pre').evaluate((element) => {
      getSelection().selectAllChildren(element);
      return String(getSelection());
    });
    expect(selected).toBe(body);
  });

  it('lets no right-to-left text or override reorder the values beside it', async () => {
    const result = { names: ['אחת', 'שתיים'], note: 'a\u202e', amount: 1234 };
    await app.seed('bidi', [tool('completed', { result })]);
    const { conversation } = await app.open('replay', { session: 'bidi' });
    const preview = conversation.locator('.json-preview');
    await text(preview).toContain('note: "a⟨U+202E⟩", amount: 1234');
    const left = async (word) => (await preview.getByText(word).boundingBox()).x;
    expect(await left('אחת')).toBeLessThan(await left('שתיים'));
  });

  it('shows a command whole, an edit as a diff and text as text, and opens the rest at one press', async () => {
    const command = `${'echo tidy; '.repeat(60)}rm -rf build`;
    await app.seed('coder', [
      tool('called', { name: 'shell', arguments: { action: { command: ['sh', command] } } }),
      tool('completed', { result: [{ type: 'text', text: 'one\ntwo' }] }),
      tool('called', { name: 'edit', arguments: { old_string: 'a\nb', new_string: 'a\nc' } }),
      tool('completed', { result: { log: `${'. '.repeat(400)}done`, deep: { er: [7] } } }),
      {
        ...say('assistant', '', 'model.failed'),
        payload: { error: { message: `${'why '.repeat(99)}so` } },
      },
    ]);
    const { conversation, button } = await app.open('replay', { session: 'coder' });
    await text(conversation).toMatch(/rm -rf build".*Result\s+one\ntwo.*why so"/s);
    expect(await conversation.locator('del, ins').allTextContents()).toEqual(['- b\n', '+ c']);
    expect(await conversation.innerText()).not.toContain('done');
    await button('Expand all').click();
    await text(conversation).toMatch(/done".*0: 7/s);
  });

  it('shows markup, links and escapes as text, and fetches nothing that they name', async () => {
    const url = `${app.server.url}/bait.png`;
    const markup = '<img src=bait.png onerror=alert(1)>';
    const content = [
      { type: 'text', text: `${markup} [go](javascript:alert(1)) ![](${url}) \u001b[31mred` },
      { type: 'image_url', image_url: { url } },
    ];
    await app.seed(markup, [
      { ...say(markup, content), type: markup },
      { type: 'x', schema: markup, payload: { [markup]: '<script>alert(1)</script>' } },
    ]);
    const tab = await app.open('replay', { session: markup, event: 'e2' });
    await text(tab.conversation).toContain(
      `${markup} [go](javascript:alert(1)) ![](${url}) ␛[31mred`,
    );
    await text(tab.inspector).toContain('<script>alert(1)</script>');
    await text(tab.timeline).toContain(markup);
    expect(await tab.page.locator('body :is(img, script, a:not([href^="#/"]))').count()).toBe(0);
    expect(tab.requests.filter((request) => /bait\.png$/.test(request.url()))).toEqual([]);
  });

  it('is served under a policy that allows no inline script and no other origin', async () => {
    const policy = (await fetch(app.server.url)).headers.get('content-security-policy');
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/unsafe|\*|data:|https?:/);
  });
});
