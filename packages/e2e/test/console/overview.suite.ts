import { beforeAll, expect, it } from 'vitest';
import { describeConsoleWith, eventually, text } from '../../support/console.js';
import { seedPrompts } from '../../support/seed-session.js';

const ALL_TIME = { period: 'Any' };
const region = (page, name) => page.getByRole('region', { name, exact: true });
const listed = (page) =>
  eventually(() =>
    page.getByRole('table', { name: 'sessions' }).locator('.row-link').allInnerTexts(),
  );
const rowsOf = (locator) =>
  eventually(async () =>
    (await locator.locator('tbody tr').allInnerTexts()).map((row) =>
      row.replace(/\s+/g, ' ').trim(),
    ),
  );

const describeConsole = describeConsoleWith({ environment: 'overview' });

describeConsole("the console's Overview", (app) => {
  beforeAll(() => seedPrompts(app.client));

  it('opens on the last week, and has the numbers of each chart, with no zero for the unknown', async () => {
    const prepare = (page) => page.clock.setFixedTime('2026-02-01T12:00:00Z');
    const { page } = await app.open(
      'overview',
      {},
      { prepare, context: { timezoneId: 'Pacific/Honolulu' } },
    );
    const cost = region(page, 'Estimated cost');
    await text(cost).toMatch(/\$0\.3080\+ leaves out 1 call/);
    expect(await page.locator('canvas').count()).toBe(4);
    await cost.getByRole('button', { name: 'Table' }).click();
    await rowsOf(cost).toEqual(
      ['01-26', '01-27', '01-28', '01-29', '01-30', '01-31', '02-01'].map(
        (day) => `2026-${day} ${day === '01-30' ? '$0.3080' : '$0.00'}`,
      ),
    );
    await rowsOf(region(page, 'By model')).toEqual([
      'gpt-4.1 2 11 0 110,000 11,000 $0.3080 1.0 s 1.0 s 0 (2)',
      'home-made 1 1 0 10,000 1,000 no price 9.0 s 9.0 s –',
    ]);
    await region(page, 'Model calls')
      .locator('canvas')
      .click({ position: { x: 400, y: 60 } });
    await listed(page).toEqual(['b-cut', 'b-loop', 'a-calm']);
    expect(await page.getByLabel('Since').inputValue()).toBe('2026-01-30');
  });

  it('leads from each figure to its sessions, and back', async () => {
    const { page } = await app.open('overview', ALL_TIME);
    for (const [part, link, sessions] of [
      ['By model', 'home-made', ['b-cut']],
      ['By customer', '(none)', ['b-cut', 'a-calm']],
      ['By tool', 'weigh', ['b-loop']],
      ['By label', 'A', ['a-calm']],
      ['Sessions to look at', 'Looped or cut off', ['b-loop', 'b-cut']],
      ['Sessions to look at', 'Low thumbs (<=0)', ['b-loop']],
      ['Sessions to look at', 'Costliest', ['b-loop', 'a-calm', 'b-cut']],
    ]) {
      await region(page, part).getByRole('link', { name: link, exact: true }).click();
      await listed(page).toEqual(sessions);
      await page.goBack();
    }
    await page.getByRole('link', { name: 'Slowest calls' }).click();
    await page.getByRole('link', { name: '9.0 s' }).click();
    await text(region(page, 'Inspector')).toMatch(/model\.completed.*b-cut/s);
  });

  it('puts two values of a label side by side', async () => {
    const { page } = await app.open('overview', ALL_TIME);
    const sides = region(page, 'Side by side');
    await rowsOf(sides).toEqual(
      expect.arrayContaining([
        'All 1 2 +100%',
        '10 or more model calls 0 (0%) 1 (50%) +50 points',
        'Mean thumbs 1 (1) -1 (1) -2',
        'Estimated cost per session $0.0280 $0.1400+ +400%',
      ]),
    );
    await sides.getByRole('row', { name: 'Cut off' }).getByRole('link', { name: '1' }).click();
    await listed(page).toEqual(['b-cut']);
  });

  it('draws a few of ten thousand values, and says how many there are', async () => {
    const many = async (route) => {
      const reply = await (await route.fetch()).json();
      const data = Array.from({ length: 1000 }, (_, n) => ({ ...reply.total, key: `v${n}` }));
      await route.fulfill({ json: { ...reply, data, row_count: 10_000 } });
    };
    const prepare = (page) => page.route(/stats\?by=label/, many);
    const { page, button } = await app.open('overview', ALL_TIME, { prepare });
    await button('Show more').click();
    await text(region(page, 'By label')).toContain('108 of 10,000 rows');
    expect(await region(page, 'By label').locator('tbody tr').count()).toBe(108);
  });

  it("filters by several labels, and shows a session's labels, scores and cost as text", async () => {
    const { page } = await app.open('replay');
    await page.getByLabel('Label', { exact: true }).fill('prompt=B');
    await listed(page).toEqual(['b-cut', 'b-loop']);
    await page.getByLabel('And label').fill('note');
    await listed(page).toEqual(['b-cut']);
    await page.reload();
    await text(page.locator('tbody')).toMatch(/note: <b>it's⟨U\+202E⟩.*no price/s);
    expect(new URL(page.url()).hash).toBe('#/replay?label=prompt%3DB&label=note');
    await page.getByLabel('And label').first().fill('');
    await page.getByRole('link', { name: 'b-loop' }).click();
    await text(page.locator('.facts')).toMatch(/about \$0\.2800.*thumbs: -1.*prompt: B/s);
  });

  it('says who spoke in a hit, and what a search left out', async () => {
    const { page, button } = await app.open('replay', { text: 'jammed' });
    await text(page.locator('tbody')).toMatch(/^b-loop.*weigh error.*session failed.*2026/s);
    await text(page.getByRole('status')).toMatch(/1 event has no body.*1 not captured/);
    await button('Search system prompts').click();
    await text(page.locator('tbody')).toMatch(/^a-calm.*system.*Not jammed/s);
  });
});
