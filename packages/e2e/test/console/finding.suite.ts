import { beforeAll, expect, it } from 'vitest';
import {
  describeConsoleWith,
  download,
  eventually,
  expectInView,
  text,
} from '../../support/console.js';
import { say, tool } from '../../support/seed-session.js';

const TICK = { type: 'tick', schema: 'acme.tick.v1', contentCapture: 'DISABLED' } as const;

/** 2,500 events. A call at 800 fails at 2,200, and the last is the only one about Zürich. */
const LONG = Object.assign(Array(2500).fill(TICK), {
  799: tool('called', { name: 'charge', arguments: { cents: 700 } }),
  2199: tool('failed', { error: 'declined' }),
  2499: say('user', 'Order 1187 to Zürich, Seestraße'),
});

const describeConsole = describeConsoleWith({ deployed: true });

describeConsole('finding things in the console', (app) => {
  beforeAll(async () => {
    await app.seed('long', LONG);
    const names = Array.from({ length: 40 }, (_, n) => `s${n}`);
    await Promise.all(names.map((name) => app.seed(name, [TICK])));
  });

  it('has true totals, and reaches a failure, a match and an end outside the view', async () => {
    const tab = await app.open('replay', { session: 'long' });
    const { page, position, button, conversation } = tab;
    await text(page.locator('.facts')).toMatch(/2,500 events.*1 failed/s);
    await text(page.getByLabel('Event type')).toContain('tool.failed (1)');
    await button('Next failure').click();
    await text(position).toBe('2,200 / 2,500');
    await expectInView(conversation.getByText('cents: 700'));
    await expectInView(conversation.getByText('declined'));
    await page.keyboard.press('Home');
    await text(position).toBe('1 / 2,500');
    await page.getByLabel('Find text').fill('ZÜRICH');
    await page.keyboard.press('Enter');
    await text(position).toBe('2,500 / 2,500');
    await text(conversation).toMatch(/1 match\n.*2,497 events without a body/s);
    expect((await download(tab)).trimEnd().split('\n')).toHaveLength(2500);
  });

  it('searches all sessions, and opens a hit at its event', async () => {
    const { page, position, conversation } = await app.open('replay');
    await page.getByLabel('Search text').fill('strasse');
    await text(page.locator('tbody mark')).toBe('straße');
    await page.getByRole('link', { name: 'long' }).click();
    await text(position).toBe('2,500 / 2,500');
    await expectInView(conversation.locator('mark'));
    await text(conversation).toContain('1 of 1 match');
  });

  it('counts all the spans of a long trace, and reaches a linked one', async () => {
    const { page, inspector } = await app.open('replay', { session: 'long', event: 'e1100' });
    await inspector.getByRole('link', { name: /^[0-9a-f]{32}$/ }).click();
    await text(page.locator('.facts')).toMatch(/2,500 spans.*1 failed/s);
    await text(inspector).toContain('e1100');
  });

  it('brings a match on screen from a closed node, a long list and a long text', async () => {
    const rows = [...Array(80).keys(), { deep: { er: 'needle' } }];
    await app.seed('hay', [
      say('user', 'Look'),
      tool('completed', { result: { rows } }),
      say('user', `${'hay\n'.repeat(5000)}needle`),
    ]);
    const prepare = (page) => page.route('**/session-contents*', (route) => route.abort());
    const { page, position, conversation, inspector, button } = await app.open(
      'replay',
      { session: 'hay', find: 'needle' },
      { prepare },
    );
    await text(page.getByRole('alert')).toContain('Could not load the session');
    await page.unrouteAll();
    await button('Retry').click();
    await text(conversation).toContain('2 matches');
    for (const expected of ['2 / 3', '3 / 3']) {
      await button('Next match').click();
      await text(position).toBe(expected);
      await expectInView(conversation.locator('[aria-current] mark'));
      await expectInView(inspector.locator('mark'));
    }
  });

  it('keeps an Enter until the match has been read, and visits each match in a text', async () => {
    const held = [];
    const isLater = (url) =>
      url.pathname.endsWith('/session-contents') && url.searchParams.has('cursor');
    const prepare = (page) => page.route(isLater, (route) => held.push(route), { times: 1 });
    const { page, position, conversation } = await app.open(
      'replay',
      { session: 'long' },
      { prepare },
    );
    await page.getByLabel('Find text').fill('r ');
    await page.keyboard.press('Enter');
    await text(conversation).toMatch(/0 matches so far.*Not read yet: 1,500 events/s);
    await eventually(() => held.length).toBe(1);
    await held[0].continue();
    await text(position).toBe('2,500 / 2,500');

    await app.seed('twice', [say('user', 'Look'), say('user', `a pin${'\n'.repeat(99)}a Pin`)]);
    await app.open('replay', { session: 'twice', find: 'pin' });
    for (const [rank, found] of ['pin', 'Pin'].entries()) {
      await conversation.getByText('Look').waitFor();
      await page.getByLabel('Find text').press('Enter');
      await text(conversation).toContain(`${rank + 1} of 2 matches`);
      await text(conversation.locator('mark.current')).toBe(found);
      await expectInView(conversation.locator('mark.current'));
    }
  });

  it('lands on a match and a failure by their identity, when earlier events arrive', async () => {
    const at = (sequence, seed) => ({ ...seed, sequence });
    await app.seed('shift', [
      at(3, say('user', 'Go')),
      at(4, say('user', 'needle')),
      at(5, tool('failed', { error: 'no' })),
    ]);
    const { page, inspector, button, conversation } = await app.open('replay', {
      session: 'shift',
    });
    await text(conversation).toContain('needle');
    await app.seed('shift', [say('user', 'One'), say('user', 'Two')]);
    await page.getByLabel('Find text').fill('needle');
    await page.keyboard.press('Enter');
    await text(inspector).toContain('"needle"');
    await button('Next failure').click();
    await text(inspector).toContain('tool.failed');
  });

  it('filters by a period whose dates need no time, and says when it runs backwards', async () => {
    const { page, button } = await app.open('replay', { q: 'long' });
    await page.getByLabel('Period').selectOption('Today');
    await page.getByText('No sessions match').waitFor();
    await page.getByLabel('Since').fill('2026-01-30');
    await page.getByRole('link', { name: 'long' }).waitFor();
    await page.getByLabel('Until').pressSequentially('01292026');
    await text(page.getByRole('alert')).toContain('Until is before Since');
    expect(await page.getByLabel('Until').inputValue()).toBe('2026-01-29');
    expect(await button('Retry').count()).toBe(0);
  });

  it('keeps the hits of a search for Back, and stops calling an old period yesterday', async () => {
    const prepare = (page) => page.clock.install({ time: '2026-02-01T12:00:00Z' });
    const context = { timezoneId: 'UTC' };
    const { page, position, requests } = await app.open('replay', {}, { prepare, context });
    await page.getByLabel('Period').selectOption('Yesterday');
    await page.getByLabel('Search text').fill('order 1187');
    await page.locator('tbody mark').waitFor();
    await page.getByRole('link', { name: 'long' }).click();
    await text(position).toBe('2,500 / 2,500');
    await page.clock.fastForward('01:00:00');
    requests.length = 0;
    await page.goBack();
    await text(page.locator(':focus')).toBe('long');
    expect(await page.getByLabel('Period').inputValue()).toBe('Yesterday');
    await page.clock.fastForward('12:00:00');
    await eventually(() => page.getByLabel('Period').inputValue()).toBe('Custom');
    expect(requests.filter((sent) => sent.url().endsWith(':search'))).toEqual([]);
  });

  it('keeps the filters, place and focus of a list, and shows its failure in view', async () => {
    const { page, position, button } = await app.open('replay', { q: 's' });
    const last = page.locator('.row-link').last();
    const name = await last.innerText();
    await last.click();
    await text(position).toBe('1 / 1');
    await page.goBack();
    await expectInView(last);
    await text(page.locator(':focus')).toBe(name);

    await page.getByRole('link', { name: 'Session replay' }).click();
    await page.getByLabel('Session ID').fill('typing');
    await page.goBack();
    await eventually(() => page.getByLabel('Session ID').inputValue()).toBe('s');

    await page.route('**/v1/**', (route) => route.abort());
    await button('Reload').click();
    await expectInView(page.getByRole('alert'));
  });

  it('follows the list and a session, and leaves a reader who stepped back', async () => {
    const said = (sequence) => app.seed('live', [{ ...say('user', `Line ${sequence}`), sequence }]);
    const { page, position, button, conversation } = await app.open('replay', { follow: '1' });
    await page.getByRole('link', { name: 's0' }).waitFor();
    await said(1);
    await page.getByRole('link', { name: 'live' }).click();
    await button('Follow').click();
    await said(3);
    await text(position).toBe('2 / 2');
    await button('Previous event').click();
    await said(2);
    await text(position).toBe('1 / 3');
    await page.getByLabel('Event type').selectOption('message.completed');
    await said(4);
    await text(position).toBe('1 / 4');
    await button('2 new events').click();
    await text(conversation).toMatch(/Line 1.*Line 2.*Line 3.*Line 4/s);
    await page.reload();
    await text(position).toBe('4 / 4');
    await said(5);
    await text(position).toBe('5 / 5');
  });

  it('stays at the end of a long session under Follow, until the reader scrolls up', async () => {
    const { page, position, conversation, button } = await app.open('replay', {
      session: 'long',
      follow: '1',
    });
    const last = conversation.locator('[aria-current]');
    await text(position).toBe('2,500 / 2,500');
    await app.seed(
      'long',
      Array.from({ length: 300 }, (_, n) => ({ ...TICK, sequence: 2501 + n })),
    );
    await text(position).toBe('2,800 / 2,800');
    await expectInView(last);

    await last.hover();
    await page.mouse.wheel(0, -400);
    await eventually(() => page.url()).toContain('event=e2800');
    await app.seed('long', [{ ...TICK, sequence: 2801 }]);
    await button('1 new event').waitFor();
    await expectInView(conversation.getByText('#2,790'));
    expect(await position.innerText()).toBe('2,800 / 2,801');
    await page.mouse.wheel(0, 4000);
    await text(position).toBe('2,801 / 2,801');
  });
});
