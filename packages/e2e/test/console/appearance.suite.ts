import axe from 'axe-core';
import { beforeAll, expect, it } from 'vitest';
import { describeConsole, expectInView } from '../../support/console.js';
import { seedPrompts } from '../../support/seed-session.js';

/** The dark look differs only in its colours. */
const LOOKS = [
  ['light', 390],
  ['dark', 1360, ['color-contrast', 'link-in-text-block']],
  ['light', 1360],
];

/** Runs in the page, since axe's whole report is slow to bring out of it. */
async function seriousFaults(runOnly) {
  const options = { resultTypes: ['violations'], selectors: false, preload: false, runOnly };
  return (await globalThis.axe.run(options)).violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

describeConsole('how the console looks', (app) => {
  beforeAll(async () => {
    await app.seedAgent();
    await seedPrompts(app.client);
    await app.seed('other', [{ type: 'x', schema: 'acme.x.v1', payload: 0 }], {
      customerAccountId: 'ada',
    });
  });

  it('has no serious accessibility fault when light, dark or on a phone', async () => {
    const { page, button } = await app.open('replay', {}, { key: null, isNew: true });
    await page.evaluate(axe.source);
    const go = (route) => page.goto(page.url().replace(/#.*/, `#/${route}`));
    const screens = [
      [() => go('replay'), 'Enter an API key'],
      [() => go(`replay?session=agent&follow=1&key=${app.server.key}`), 'Arguments'],
      [() => button('Request').last().click(), 'Settings'],
      [() => go('replay?session=agent&compare=1&with=other'), 'Go to that step'],
      [() => go('replay?session=none'), 'No events in this session'],
      [() => go('replay'), '1 failed'],
      [() => go('replay?text=oslo'), 'Oslo'],
      [() => go('trace?session_id=agent'), 'FAILED'],
      [() => page.locator('.row-link').click(), 'tool.failed · scan'],
      [() => go('overview?period=Any'), 'Cut off at the token limit'],
      [() => go('operations'), 'Not reported'],
    ];
    for (const [show, sign] of screens) {
      await show();
      await page.getByText(sign, { exact: true }).filter({ visible: true }).first().waitFor();
      for (const [colorScheme, width, rules] of LOOKS) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        expect(await page.evaluate(seriousFaults, rules), sign).toEqual([]);
        expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
      }
    }
  }, 180_000);

  it("keeps a row's customer and time on a phone, and gives the conversation most of it", async () => {
    const { page, button, conversation, timeline } = await app.open('replay', { q: 'other' });
    await page.setViewportSize({ width: 390, height: 664 });
    const row = page.getByRole('row', { name: /other/ });
    await expectInView(row.getByText('ada'));
    await expectInView(row.locator('time'));
    await app.open('replay', { session: 'agent' });
    expect((await button('Next event').boundingBox()).height).toBeGreaterThanOrEqual(44);
    const { height } = await conversation.locator('.conversation').boundingBox();
    expect(height / 664).toBeGreaterThan(2 / 3);
    await button('Timeline').click();
    await timeline.getByText('It is in Oslo.').click();
    await button('Conversation').click();
    await expectInView(conversation.getByText('It is in Oslo.'));
  });
});
