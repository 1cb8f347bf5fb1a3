import { beforeAll, expect, it } from 'vitest';
import { describeConsoleWith, download, eventually, text } from '../../support/console.js';
import { say, tool } from '../../support/seed-session.js';

const TRACE = 'a'.repeat(32);

function span(digit, name, start, end, more = {}) {
  const at = (second) => `2026-01-31T09:30:0${second}Z`;
  return {
    trace_id: TRACE,
    span_id: digit.repeat(16),
    span_key: name,
    name,
    kind: 'CUSTOM',
    status: 'SUCCEEDED',
    sequence_no: 1,
    started_at: at(start),
    ended_at: at(end),
    attributes_json: '{}',
    content_capture: 'DISABLED',
    ...more,
  };
}

const firstColumn = (page) =>
  eventually(() => page.locator('tbody td:first-child').allInnerTexts());

const describeConsole = describeConsoleWith({ deployed: true, environment: 'navigation' });

describeConsole('getting around the console', (app) => {
  beforeAll(async () => {
    await app.seed('calm', [say('user', 'Hello')], { operationId: 'chat' });
    await app.seed(
      'rough',
      [
        say('system', 'Be brief.'),
        say('user', 'Pay it'),
        tool('called', { name: 'pay', arguments: { cents: 5, sure: true } }),
        tool('failed', { error: 'declined' }),
        { ...say('assistant', 'Sorry', 'message.delta'), sequence: 6 },
      ],
      { operationId: 'chat' },
    );
    await app.client.putOperation('job', { status: 'FAILED' });
    await app.client.reportSpan('job', span('1', 'checkout', 0, 4));
    await app.client.reportSpan(
      'job',
      span('2', 'charge', 1, 3, { parent_span_id: '1'.repeat(16), status: 'FAILED' }),
    );
    await app.client.reportSpan('job', span('3', 'receipt', 3, 3, { ended_at: undefined }));
  });

  it("takes a link's key out of the address, and keeps it for that tab alone", async () => {
    const { page, position, button, requests } = await app.open(
      'replay',
      { session: 'calm' },
      { isNew: true },
    );
    await text(position).toBe('1 / 1');
    expect(new URL(page.url()).hash).toBe('#/replay?session=calm');
    expect(requests.filter((sent) => sent.url().includes(app.server.key))).toEqual([]);
    await page.reload();
    await text(position).toBe('1 / 1');

    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByLabel('API key').waitFor();
    await other.close();
    await button('Forget key').click();
    await eventually(() => page.title()).toBe('Nexus');
    await page.getByText('first-key').waitFor();
    await page.reload();
    await page.getByLabel('API key').waitFor();
  });

  it('asks again for a bad key, then opens the page that was linked', async () => {
    const { page, position } = await app.open(
      'replay',
      { session: 'calm' },
      { key: null, isNew: true },
    );
    const enter = async (key) => {
      await page.getByLabel('API key').fill(key);
      await page.keyboard.press('Enter');
    };
    await enter('clé');
    await text(page.getByRole('alert')).toContain('That is not a key');
    await enter('unknown');
    await text(page.getByRole('alert')).toContain('does not know this key');
    await enter(` ${app.server.key} `);
    await text(position).toBe('1 / 1');
  });

  it("keeps a good key through a link's stale one and a proxy's refusals", async () => {
    const { page, position, button } = await app.open('replay', { session: 'calm' });
    await text(position).toBe('1 / 1');
    await page.goto(`${page.url()}&key=stale`);
    await page.getByText('The key in the link is not valid').waitFor();
    await text(position).toBe('1 / 1');
    for (const [status, words] of [
      [401, 'a login of its own'],
      [502, 'cannot reach the server'],
      [302, 'a redirect'],
    ]) {
      const reply = { status, headers: { location: '/login' }, body: '<h1>nginx</h1>' };
      await page.route('**/v1/**', (route) => route.fulfill(reply));
      await button('Reload').click();
      await text(page.getByRole('alert')).toContain(words);
    }
    await page.unrouteAll();
    await page.reload();
    await text(position).toBe('1 / 1');
  });

  it("says that a link is another customer's", async () => {
    const key = await app.server.createKey({ customer: 'ada' });
    const { page } = await app.open('replay', { session: 'calm', customer: 'bob' }, { key });
    await text(page.getByRole('alert')).toContain('bound to one customer');
  });

  it('counts the failures of a trace, and does not call an unreported operation running', async () => {
    const { page } = await app.open('trace', { operation: 'chat', failed: '1' });
    await eventually(() => page.locator('tbody tr').allInnerTexts()).toEqual([
      expect.stringMatching(/^\w+\s+rough\s+FAILED\s+1 failed/),
    ]);
    await page.getByRole('link', { name: 'Operations' }).click();
    await text(page.getByRole('row', { name: /^chat/ })).toContain('Not reported');
    await page.getByLabel('Status').selectOption('RUNNING');
    await page.getByText('No operations match').waitFor();
  });

  it('lists recent sessions, filters for failures, and says when an ID has no events', async () => {
    const { page } = await app.open('replay');
    await firstColumn(page).toEqual(['rough', 'calm']);
    await page.getByLabel('With failures').check();
    await firstColumn(page).toEqual(['rough']);
    await text(page.locator('tbody')).toContain('1 failed');
    await page.getByLabel('Session ID').fill('cal');
    await page.keyboard.press('Enter');
    await page.getByText('No events in this session').waitFor();
    await page.getByRole('link', { name: 'sessions that start with this ID' }).click();
    await firstColumn(page).toEqual(['calm']);
  });

  it('links an operation to its traces, a trace to its replay, and an event back to both', async () => {
    const { page, position, inspector } = await app.open('operations');
    expect(await page.getByRole('navigation').innerText()).toBe(
      'Overview\nOperations\nTrace\nSession replay',
    );
    await page.getByRole('link', { name: 'chat' }).click();
    await eventually(() =>
      page.getByRole('table', { name: 'traces' }).locator('tbody tr').count(),
    ).toBe(2);
    await page
      .getByRole('row', { name: /rough.* 5 / })
      .getByRole('link')
      .first()
      .click();
    await page.getByRole('option', { name: /tool\.failed/ }).click();
    await text(inspector).toContain('declined');
    await page.getByRole('link', { name: 'Replay session' }).click();
    await text(position).toBe('4 / 5');
    await inspector.getByRole('link', { name: /^[0-9a-f]{32}$/ }).click();
    await text(
      page.getByRole('listbox', { name: 'Spans' }).getByRole('option', { selected: true }),
    ).toContain('tool.failed');
    await inspector.getByRole('link', { name: 'chat' }).click();
    await firstColumn(page).toEqual(['chat']);
  });

  it('filters traces, and draws spans to scale', async () => {
    const { page } = await app.open('trace');
    await page.getByLabel('Operation status').selectOption('FAILED');
    await firstColumn(page).toEqual([TRACE]);
    await text(page.locator('tbody')).toMatch(/checkout.*operation failed/s);
    await page.getByRole('link', { name: TRACE }).click();
    await text(page.getByRole('option', { name: 'receipt' })).toContain('no end');
    const box = (name) => page.getByRole('option', { name }).locator('.span-bar').boundingBox();
    const [parent, child] = [await box('checkout'), await box('charge')];
    expect((child.x - parent.x) / parent.width).toBeCloseTo(0.25);
    expect(child.width / parent.width).toBeCloseTo(0.5);
  });

  it('warns when customers share a session ID, and shows one of them on request', async () => {
    await app.seed('shared', [say('user', 'From A')], {
      operationId: 'a',
      customerAccountId: 'a-co',
    });
    await app.seed('shared', [say('user', 'From B')], {
      operationId: 'b',
      customerAccountId: 'b-co',
    });
    const { page, position, conversation } = await app.open('replay', { session: 'shared' });
    await page.getByRole('note').getByRole('link', { name: 'b-co' }).click();
    await text(position).toBe('1 / 1');
    await text(conversation).toContain('From B');

    await app.seed('shared', [say('user', 'From nobody')], { operationId: 'none' });
    await page.getByRole('link', { name: 'Session replay' }).click();
    await page
      .getByRole('row', { name: /^shared 1 / })
      .getByRole('link')
      .click();
    await text(conversation).toContain('From nobody');
    expect(await position.innerText()).toBe('1 / 1');
  });

  it('opens only the listed part of a trace that two customers share', async () => {
    const shared = { trace_id: 'b'.repeat(32) };
    for (const customerAccountId of ['a-co', 'b-co']) {
      const own = span('4', `for ${customerAccountId}`, 0, 1, shared);
      await app.client.reportSpan(`job-${customerAccountId}`, own, { customerAccountId });
    }
    const { page } = await app.open('trace', { customer: 'b-co' });
    await page.getByRole('link', { name: shared.trace_id }).click();
    const rows = page.getByRole('option');
    await eventually(() => rows.allInnerTexts()).toEqual([expect.stringContaining('for b-co')]);
    await page.getByRole('link', { name: 'Show them together' }).click();
    await eventually(() => rows.count()).toBe(2);
  });

  it('lists, opens, reloads, links and exports sessions with awkward IDs', async () => {
    const tab = await app.open('replay');
    const { page, conversation, inspector } = tab;
    for (const id of ['team/a b', '50%', 'a%2Fb', 'x#1?y&z+', '..', '会话🙂']) {
      await app.seed(id, [say('user', `In ${id}.`)], { operationId: `op ${id}` });
      await page.getByRole('link', { name: 'Session replay' }).click();
      await page.getByLabel('Session ID').fill(id);
      await firstColumn(page).toEqual([id]);
      await page.getByRole('link', { name: id, exact: true }).click();
      await inspector.getByRole('link', { name: id, exact: true }).click();
      await page.reload();
      await text(conversation).toContain(`In ${id}.`);
      const line = JSON.parse(await download(tab));
      expect(JSON.parse(line.span.attributes_json)['nexus.replay'].session_id).toBe(id);
    }
  });

  it('tells long IDs apart by their ends, and has them whole in a tooltip', async () => {
    const id = `${'support-ticket-'.repeat(7)}0042`;
    await app.seed(id, [say('user', 'Hello')], { customerAccountId: id });
    for (const tab of ['replay', 'trace']) {
      const { page } = await app.open(tab, { customer: id });
      const shown = page.locator(`.long-id[title="${id}"]`);
      await eventually(() => shown.count()).toBe(2);
      const overflows = (ids) =>
        ids.map((each) => each.closest('td')).map((cell) => cell.scrollWidth > cell.clientWidth);
      expect(await shown.evaluateAll(overflows)).toEqual([false, false]);
    }
  });

  it.each(['', '/', '/index.html'])('opens at its base URL followed by "%s"', async (ending) => {
    // Through the proxy, and straight from the server.
    for (const root of [app.base, app.server.url]) {
      const base = root.replace(/\/$/, '') + ending;
      const { conversation } = await app.open('replay', { session: 'calm' }, { base, isNew: true });
      await text(conversation).toContain('Hello');
    }
  });
});
