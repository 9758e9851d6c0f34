import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { agent, marked, round, words } from '../../inspector/src/prompt/test-kit.ts';
import { launchChromium } from './chromium.ts';
import { startHost } from './inspector-kit.ts';

let browser;
let host;
let page;
let faults;
let requested;

beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());
beforeEach(async () => {
  host = await startHost();
  page = await browser.newPage({ httpCredentials: { username: 'anyone', password: 'token' } });
  page.setDefaultTimeout(15_000);
  [faults, requested] = [[], []];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => requested.push(request.url()));
});
afterEach(async () => {
  await page.close();
  await host.stop();
});

const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();

/** How many of the chart's pixels have a colour of the style sheet. */
const pixelsOf = (name) =>
  page.evaluate((property) => {
    const canvas = document.querySelector('canvas');
    const hex = getComputedStyle(canvas).getPropertyValue(property).slice(1);
    const wanted = Number.parseInt(`${hex}ff`, 16);
    const view = new DataView(
      canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
    );
    let count = 0;
    for (let at = 0; at < view.byteLength; at += 4) if (view.getUint32(at) === wanted) count++;
    return count;
  }, `--${name}`);
/** The same, once there are any: the browser may take several frames to repaint. */
async function paintedPixelsOf(name) {
  for (let frame = 0; frame < 300 && (await pixelsOf(name)) === 0; frame++) await painted();
  return pixelsOf(name);
}
const painted = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

test('follows a conversation live, and loads nothing from outside its mount path', async () => {
  await page.goto(host.page);
  await shows('#empty', 'No conversations yet');
  for (const rounds of [0, 1, 2]) await host.post(agent(rounds));
  await shows('#legend-title', 'Turn 3');
  expect(await page.textContent('#advice')).toMatch(/^Go on\. The next turn costs about [\d.]+ USD warm/);
  expect(await page.locator('#largest th').allTextContents()).toEqual(['Read', 'Read']);
  expect(await paintedPixelsOf('toolResults')).toBeGreaterThan(500);
  expect(await pixelsOf('miss')).toBe(0);

  await host.post(agent(3, { system: words(2000, 'law') }));
  await shows('#misses', 'Turn 4: the system text changed');
  expect(await paintedPixelsOf('miss')).toBeGreaterThan(0);
  expect(await page.getByRole('table', { name: 'Turns' }).getByRole('rowheader').allTextContents()).toEqual([
    '4',
    '3',
    '2',
    '1',
  ]);
  expect(requested.filter((url) => !url.startsWith(host.page))).toEqual([]);
  expect(faults).toEqual([]);
});

test('marks an edit on the turn where it fired, and not on those that repeat it', async () => {
  const edit = {
    type: 'clear_tool_uses_20250919',
    trigger: { type: 'input_tokens', value: 14_000 },
    keep: { type: 'tool_uses', value: 1 },
  };
  for (const rounds of [4, 5, 6, 7, 8])
    await host.post(agent(rounds, { context_management: { edits: [edit] } }));
  await page.goto(host.page);
  await shows('#legend-title', 'Turn 5');
  expect(await page.locator('#turns .edit').count()).toBe(1);
  expect(await paintedPixelsOf('edit')).toBeGreaterThan(0);
});

test('counts down, and advises to compact once the cache is cold', async () => {
  await host.post(agent(20));
  await page.goto(host.page);
  await shows('#countdown', /^4:5\d$/);
  const first = await page.textContent('#countdown');
  await page.locator('#countdown').filter({ hasNotText: first }).waitFor();
  await host.post(agent(0, { opening: 'Something else.' }), { 'x-idle-seconds': '301' });
  await shows('#countdown', 'Expired');
  await shows('#advice', 'Compact now: the cache is cold');
});

test('works by keyboard, and an update keeps the focus', async () => {
  for (const rounds of [0, 1, 2]) await host.post(agent(rounds, { model: 'older', opening: 'Older.' }));
  await host.post(agent(0, { model: 'newer' }));
  await page.goto(host.page);
  await shows('#title', 'newer');
  for (const key of ['Tab', 'Tab', 'Tab']) await page.keyboard.press(key);
  await host.post(agent(1, { model: 'newer' }));
  await shows('#legend-title', 'Turn 2');
  await page.keyboard.press('Enter');
  await shows('#title', 'older');
  await shows('[aria-current]', 'older');

  for (const key of ['Tab', 'Space']) await page.keyboard.press(key);
  expect(await page.isChecked('#whole')).toBe(true);
  for (const key of ['Tab', 'ArrowLeft']) await page.keyboard.press(key);
  await shows('#legend-title', 'Turn 2');
  await page.keyboard.press('Home');
  await shows('#legend-title', 'Turn 1');
  expect(await page.getByRole('slider').getAttribute('aria-valuetext')).toMatch(/^Turn 1, [\d.]+k tokens$/);
});

test('shows names as text, and fits a narrow window whatever their length', async () => {
  const name = `<img src=x onerror="document.title='ran'">${'W'.repeat(50)}`;
  const messages = marked([{ role: 'user', content: 'Hi' }, ...round(0, name)]);
  await host.post(agent(0, { model: name, messages }));
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(host.page);
  for (const selector of ['#title', '#list strong', '#largest th', '#legend .tool th'])
    await shows(selector, name);
  expect(await page.locator('img').count()).toBe(0);
  await painted();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  expect(faults).toEqual([]);
});

test('repaints the chart when the colour scheme changes', async () => {
  await host.post(agent(3));
  await page.goto(host.page);
  await shows('#legend-title', 'Turn 1');
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
  expect(await paintedPixelsOf('toolResults')).toBeGreaterThan(500);
});

test('needs the token, takes it from the address too, and says when the gateway is gone', async () => {
  expect((await fetch(`${host.page}/conversations.json`)).status).toBe(401);
  await page.close();
  page = await browser.newPage();
  await page.goto(`${host.page.replace('//', '//anyone:token@')}/`);
  await host.post(agent(0));
  await shows('#legend-title', 'Turn 1');
  await shows('#status', 'Live');
  await host.stop();
  await shows('#status', 'No answer');
});
