import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import axe from 'axe-core';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { describeConsole, eventually, text } from '../../support/console.js';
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
  });

  it("takes a link's key out of the address, and keeps it for that tab alone", async () => {
    const { page, position, button, requests } = await app.open('replay', { session: 'calm' });
    await text(position).toBe('1 / 1');
    expect(new URL(page.url()).hash).toBe('#/replay?session=calm');
    expect(requests.filter((sent) => sent.url().includes(app.server.key))).toEqual([]);
    await page.reload();
    await text(position).toBe('1 / 1');

    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByLabel('API key').waitFor();
    await button('Forget key').click();
    await page.reload();
    await page.getByLabel('API key').waitFor();
  });

  it('asks again for a bad key, then opens the page that was linked', async () => {
    const { page, position } = await app.open('replay', { session: 'calm' }, { key: null });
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
      'Operations\nTrace\nSession replay',
    );
    await page.getByRole('link', { name: 'chat' }).click();
    await eventually(() =>
      page.getByRole('table', { name: 'traces' }).locator('tbody tr').count(),
    ).toBe(2);
    await page
      .getByRole('row', { name: /message\.completed.* 5 / })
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
    await page.getByRole('link', { name: TRACE }).click();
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
  });

  it('lists, opens, reloads, links and exports sessions with awkward IDs', async () => {
    const { page, conversation, button, inspector } = await app.open('replay');
    for (const id of ['team/a b', '50%', 'a%2Fb', 'x#1?y&z+', '..', '会话🙂']) {
      await app.seed(id, [say('user', `In ${id}.`)], { operationId: `op ${id}` });
      await page.getByRole('link', { name: 'Session replay' }).click();
      await page.getByLabel('Session ID').fill(id);
      await firstColumn(page).toEqual([id]);
      await page.getByRole('link', { name: id, exact: true }).click();
      await inspector.getByRole('link', { name: id, exact: true }).click();
      await page.reload();
      await text(conversation).toContain(`In ${id}.`);
      const saved = page.waitForEvent('download');
      await button('Download').click();
      const line = JSON.parse(readFileSync(await (await saved).path(), 'utf8'));
      expect(JSON.parse(line.span.attributes_json)['nexus.replay'].session_id).toBe(id);
    }
  });

  it.each(['/team/replay', '/team/replay/'])('works behind a proxy at %s', async (path) => {
    const proxy = createServer((incoming, reply) => {
      const rest = /^\/team\/replay\/?(.*)$/.exec(incoming.url)?.[1];
      if (rest === undefined) return void reply.writeHead(404).end();
      request(`${app.server.url}/${rest}`, { headers: incoming.headers }, (upstream) => {
        upstream.pipe(reply.writeHead(upstream.statusCode, upstream.headers));
      }).end();
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void proxy.close());
    await once(proxy, 'listening');
    const base = `http://127.0.0.1:${proxy.address().port}${path}`;
    const { conversation } = await app.open('replay', { session: 'calm' }, { base });
    await text(conversation).toContain('Hello');
  });

  it.each([
    ['light', 1360],
    ['dark', 1360],
    ['light', 390],
  ])(
    'has no serious accessibility fault when %s and %i pixels wide',
    async (colorScheme, width) => {
      const context = { colorScheme, viewport: { width, height: 800 } };
      const { page } = await app.open('replay', {}, { key: null, context });
      await page.evaluate(axe.source);
      const screens = [
        ['replay', 'Enter an API key'],
        [`replay?session=rough&event=e6&key=${app.server.key}`, 'Arguments'],
        ['replay?session=none', 'No events in this session'],
        ['replay', '1 failed'],
        [`trace?trace=${TRACE}`, '2 spans'],
        ['operations', 'job'],
      ];
      for (const [route, sign] of screens) {
        await page.goto(page.url().replace(/#.*/, `#/${route}`));
        await page.getByText(sign, { exact: true }).waitFor();
        const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
        const serious = violations
          .filter(({ impact }) => impact === 'serious' || impact === 'critical')
          .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${route}: ${id}: ${html}`));
        expect(serious).toEqual([]);
        expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
      }
    },
  );
});
