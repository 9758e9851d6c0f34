import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { agent, marked, round, tool, words } from '../../inspector/src/prompt/test-kit.ts';
import { afterTest } from '../kit.ts';
import { launchChromium } from './chromium.ts';
import { session, startHost } from './inspector-kit.ts';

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

async function restartHost(settings = {}) {
  await host.stop();
  host = await startHost({ port: host.port, ...settings });
}

const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();

/** The height of the top part of the latest bar, which is the tool results. */
const resultsHeight = async () => (await page.locator('#chart span').last().boundingBox()).height;
const painted = () =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

test('follows a conversation live, and loads nothing from outside its mount path', async () => {
  await page.goto(host.page);
  await shows('#empty', 'No conversations yet');
  for (const rounds of [0, 1, 2]) await host.post(agent(rounds));
  await shows('#legend-title', 'Turn 3');
  expect(await page.textContent('#advice')).toMatch(/^Go on\. The next turn costs about [\d.]+ USD warm/);
  expect(await page.locator('#largest th').allTextContents()).toEqual(['Read', 'Read']);
  expect(await resultsHeight()).toBeGreaterThan(50);
  expect(await page.locator('#chart .miss').count()).toBe(0);

  await host.post(agent(3, { system: words(2000, 'law') }));
  await shows('#turn-note', /Turn 4.*Cache miss.*the system text changed/);
  await shows('#chart [data-turn="4"]', '▼');
  await page.hover('#chart [data-turn="2"]');
  await shows('#legend-title', 'Turn 2');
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
  for (const rounds of [4, 5, 6, 7, 8]) {
    await host.post(agent(rounds, { context_management: { edits: [edit] } }));
  }
  await page.goto(host.page);
  await shows('#legend-title', 'Turn 5');
  expect(await page.locator('#turns .edit').count()).toBe(1);
  expect(await page.locator('#chart .edit').count()).toBe(1);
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
  await page.focus('#sort');
  for (const key of ['Tab', 'ArrowDown']) await page.keyboard.press(key);
  await host.post(agent(1, { model: 'newer' }));
  await shows('#legend-title', 'Turn 2');
  await page.keyboard.press('Enter');
  await shows('#title', 'older');
  await shows('#list [aria-current]', 'older');

  for (const key of ['Tab', 'Tab', 'ArrowLeft']) await page.keyboard.press(key);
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
  for (const selector of ['#title', '#list strong', '#largest th', '#legend .tool th']) {
    await shows(selector, name);
  }
  expect(await page.locator('img').count()).toBe(0);
  await painted();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  expect(faults).toEqual([]);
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

describe.each([1280, 390])('at %i px', (width) => {
  beforeEach(() => page.setViewportSize({ width, height: 800 }));
  const fits = async () =>
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);

  test('every click hits its conversation while all of them are busy and new ones begin', async () => {
    const models = ['a', 'b', 'c', 'd', 'e'].map((letter) => `model-${letter}`);
    const speak = (model, rounds) => host.post(agent(rounds, { model }), session(model));
    for (const model of models) await speak(model, 0);
    await page.goto(host.page);
    await shows('#title', 'model-e');
    for (const [at, model] of models.entries()) {
      const row = page.locator('#list a').filter({ hasText: model });
      await row.hover();
      await page.mouse.down();
      const before = await row.boundingBox();
      for (const busy of [...models.slice(at), ...models.slice(0, at)]) await speak(busy, at + 1);
      await speak(`new-${at}`, 0);
      await shows('#list-title', `(${6 + at})`);
      expect(await row.boundingBox()).toEqual(before);
      await page.mouse.up();
      await shows('#title', model);
    }
    await page.click('#sort');
    expect(await page.locator('#list strong').first().textContent()).toBe('new-4');
    await fits();
    expect(faults).toEqual([]);
  });

  test('a turn that was chosen by keyboard holds while new ones arrive', async () => {
    for (let rounds = 0; rounds < 9; rounds++) await host.post(agent(rounds));
    await page.goto(host.page);
    await shows('#legend-title', 'Turn 9:');
    await page.focus('#chart');
    for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    for (let rounds = 9; rounds < 16; rounds++) await host.post(agent(rounds));
    await shows('#threads', '16 turns');
    await painted();
    expect(await page.textContent('#legend-title')).toMatch(/^Turn 7:/);
    await page.keyboard.press('Escape');
    await shows('#legend-title', 'Turn 16:');
  });

  test('after a restart it waits for its own conversation, and draws it anew', async () => {
    await host.post(agent(5), session('mine'));
    await page.goto(host.page);
    await shows('#legend-title', 'Turn 1:');
    const [address, before] = [page.url(), await page.textContent('#legend-title')];
    await restartHost();
    await shows('#gone', 'The gateway has restarted');
    await host.post(agent(0, { model: 'other' }), session('other'));
    await shows('#list', 'other');
    expect([page.url(), await page.isVisible('#thread')]).toEqual([address, false]);
    await host.post(agent(6), session('mine'));
    await shows('#notices', 'The gateway restarted');
    expect(await page.textContent('#legend-title')).not.toBe(before);
  });

  test('a link to a thread that is gone says so, and shows no other', async () => {
    await host.post(agent(0));
    await page.goto(`${host.page}/#0123456789abcdef`);
    await shows('#gone', 'This thread is not here');
    expect(await page.isVisible('#thread')).toBe(false);
    await page.click('#gone a');
    await shows('#total-models', 'claude-sonnet-4-5');
    await fits();
  });

  test('follows the conversation when the client compacts, and lets the reader look back', async () => {
    await host.post(agent(80), session('mine'));
    await page.goto(host.page);
    await shows('#advice', 'Compact now');
    await host.post(agent(0, { opening: 'A summary.' }), session('mine'));
    await shows('#advice', 'Go on.');
    await shows('#cost-note', '2 calls');
    await page.getByRole('link', { name: 'See the turns before that' }).click();
    await shows('#advice', 'This thread has ended');
    await host.post(agent(1, { opening: 'A summary.' }), session('mine'));
    await shows('#cost-note', '3 calls');
    expect(await page.textContent('#advice')).toMatch(/^This thread has ended/);
  });

  test('the chosen one of many subagents is on screen, and each has its own name', async () => {
    await host.post(agent(3), session('mine'));
    for (let at = 1; at <= 8; at++) {
      await host.post(agent(0), session('mine', { 'x-claude-code-agent-id': `${at}` }));
    }
    await host.post(agent(0, { opening: 'A summary.' }), session('mine'));
    await page.goto(host.page);
    await shows('#threads [aria-current]', 'Main thread 2');
    expect(new Set(await page.locator('#threads strong').allTextContents()).size).toBe(10);
    const { x, width: wide } = await page.locator('#threads [aria-current]').boundingBox();
    expect([x >= 0, x + wide <= width]).toEqual([true, true]);
    await fits();
  });

  test("long tool names differ, and a turn's number and cost are on screen together", async () => {
    const names = ['create_issue', 'search_issues'].map(
      (end) => `mcp__${'company_tracker_'.repeat(4)}_${end}`,
    );
    const messages = marked([
      { role: 'user', content: 'Hi' },
      ...names.flatMap((name, at) => round(at, name)),
    ]);
    await host.post(agent(0, { messages, tools: names.map((name) => tool(name)) }));
    await page.goto(host.page);
    await shows('#legend-title', 'Turn 1');
    const cells = await page
      .locator('#largest th, #legend .tool th')
      .evaluateAll((all) =>
        all.map((cell) => cell.clientWidth > 140 && cell.scrollWidth <= cell.clientWidth && cell.textContent),
      );
    expect(cells).toEqual([...names, ...names]);
    const cost = page.locator('#turns td').first();
    const { x, width: wide } = await cost.boundingBox();
    expect([await cost.textContent(), x + wide < width]).toEqual([expect.stringMatching(/USD$/), true]);
    await fits();
  });
});

test('the empty page gives a command whose address works', async () => {
  await page.goto(host.page);
  await shows('#command', `ANTHROPIC_BASE_URL=${host.url} claude --model qwen3`);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.click('#copy-base-url');
  await shows('#copy-base-url', 'Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(host.url);
});

test('errors and waste come first, and a failing target needs attention', async () => {
  await restartHost({ options: { maxTurns: 3 } });
  await host.post(agent(0, { model: 'gpt-5.6-luna' }), session('failing'), 401);
  for (let at = 0; at < 6; at++) {
    await host.post(agent(at, { system: `${at}${words(2000)}` }), session('wasting'));
  }
  await page.goto(host.page);
  await shows('#advice', 'Fix the cache: 3 of the last 3 turns');
  await shows('#hits-note', '5 misses');
  await page.click('#to-overview');
  await shows('#targets li', /Failing.*old-key/);
  expect(await page.locator('#attention .chip').allTextContents()).toEqual(['Failing', 'Failing', 'Wasting']);
  await shows('#attention li', 'The target old-key: the key is missing or was refused.');
  await page.locator('#attention a').first().click();
  await shows('#advice', 'the key is missing or was refused');
});

test('an outage folds all but five of its conversations away', async () => {
  for (let at = 0; at < 8; at++) await host.post(agent(0, { model: 'gpt-5.6-luna' }), session(`s${at}`), 401);
  await page.goto(`${host.page}/#overview`);
  await shows('#more-title', '3 more conversations');
  expect(await page.locator('#attention a').count()).toBe(5);
});

test('a budget that is used up needs attention, and its estimate is marked', async () => {
  await restartHost({ team: true });
  await page.route('**/ledger.json*', async (route) => {
    const json = await (await route.fetch()).json();
    json.budgets = [
      { caller: 'bob', limit: 10, per: 'day', spent: 11, estimated: 1, renewsAt: '2030-01-01' },
    ];
    await route.fulfill({ json });
  });
  await page.goto(`${host.page}/#overview`);
  await shows('#attention', /The budget of bob is used up.*≈11.00 USD of 10.00 USD/);
});

test("with a caller's token the page shows that caller's own, and with the operator's everyone's", async () => {
  await restartHost({ team: true });
  for (const caller of ['ann', 'bob']) {
    await host.post(agent(1), session('same', { 'x-turnout-token': caller }));
  }
  await page.goto(host.page);
  await shows('#callers', 'bob');
  await shows('#targets', /Learnt by trial.*vision: false/);
  await shows('#budgets', 'ann');
  await page.selectOption('#whose', 'bob');
  await shows('#total-cost-card', /by bob.*for 1 call/s);

  const own = await browser.newPage({ httpCredentials: { username: '', password: 'ann' } });
  own.on('response', (response) => response.status() > 401 && faults.push(response.url()));
  await own.goto(`${host.page}/#overview`);
  await own.locator('#budgets').filter({ hasText: 'of 60.00 USD a month' }).waitFor();
  expect([await own.locator('#list a').count(), await own.isVisible('#targets-card')]).toEqual([1, false]);
  expect(await own.textContent('body')).not.toContain('bob');
  await own.close();
  expect(faults).toEqual([]);
});

const as = (token, fields = {}) => session(token, { 'x-turnout-token': token, ...fields });

test("after a restart the Overview says so, and has the ledger's figures, callers and CSV", async () => {
  const folder = await mkdtemp(`${tmpdir()}/inspector-`);
  afterTest(() => host.stop().then(() => rm(folder, { recursive: true })));
  const settings = { team: true, file: `${folder}/ledger.db` };
  await restartHost({ ...settings, daysAgo: new Date().getUTCDate() });
  await host.post(agent(9), as('zoe'));
  await host.post(agent(1, { model: 'gpt-5.5' }), as('zoe'), 502);
  await restartHost(settings);
  await host.post(agent(1), as('ann'));
  await page.goto(`${host.page}/#overview`);
  await page.selectOption('#period', 'all');
  await shows('#total-cost-scope', 'Spent in all');
  const total = await page.textContent('#total-cost');
  expect(total).toMatch(/^≈0\.\d+ USD$/);

  await restartHost(settings);
  await shows('#restarted', 'The gateway has restarted');
  await page.reload();
  await page.selectOption('#period', 'all');
  await shows('#total-cost-scope', 'Spent in all');
  expect([await page.textContent('#total-cost'), await page.textContent('#all-cost')]).toEqual([
    total,
    total,
  ]);
  expect(await page.locator('#callers th').allTextContents()).toEqual(['Zoë', 'ann']);
  await page.getByText("Each day's amount").click();
  await shows('#day-rows tr:last-child', total.slice(0, 2));

  await page.selectOption('#period', 'last-month');
  await shows('#total-cost-scope', 'Spent last month');
  expect(await page.locator('#callers th').allTextContents()).toEqual(['Zoë']);
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#export')]);
  const [head, ...rows] = (await readFile(await download.path(), 'utf8')).trimEnd().split('\n');
  expect(head).toMatch(/^\uFEFFcaller,model,.*,estimated,currency,from,to$/);
  expect(rows).toEqual(Array(2).fill(expect.stringMatching(/^Zoë,.*,USD,\d{4}-\d\d-01,\d{4}-\d\d-\d\d$/)));
});

test("while the ledger is away, no caller's figures stand under another's name", async () => {
  await restartHost({ team: true });
  for (const caller of ['ann', 'bob']) await host.post(agent(1), as(caller));
  await page.goto(host.page);
  await page.selectOption('#whose', 'ann');
  await shows('#total-cost-scope', 'by ann');
  await page.route('**/ledger.json?*', (route) => route.fulfill({ status: 503 }));
  await page.selectOption('#whose', 'bob');
  await shows('#ledger-away', 'database does not answer');
  expect([await page.isVisible('#days'), await page.isVisible('#total-cost')]).toEqual([false, false]);
});

test('a caller whose conversations were pushed out still sees its totals', async () => {
  await restartHost({ team: true, options: { maxThreads: 1 } });
  for (const caller of ['ann', 'bob']) await host.post(agent(1), as(caller));
  await page.close();
  page = await browser.newPage({ httpCredentials: { username: '', password: 'ann' } });
  await page.goto(host.page);
  await shows('#total-cost-note', 'for 1 call');
  expect(await page.isVisible('#empty')).toBe(false);
});

test("with only a glob routed, the empty page's curl line works", async () => {
  await restartHost({ only: 'gpt-*' });
  await page.goto(host.page);
  await shows('#command', 'claude --model gpt-5.6-sol');
  const [, url, body] = /^curl (\S+) .* -d '(.*)'$/.exec(await page.textContent('#curl'));
  expect(url).toBe(`${host.url}/v1/messages`);
  await host.post(JSON.parse(body));
  await shows('#title', 'gpt-5.6-sol');
});

test('a refused reload needs attention', async () => {
  await restartHost({
    reload: { at: Date.now(), error: 'routes: <b>wrong</b>', needsRestart: ['ledger.url'] },
  });
  await page.goto(host.page);
  await shows('#attention', /was refused.*routes: <b>wrong<\/b>.*need a restart: ledger\.url/);
});

test('a list of conversations is one stop for the Tab key, and its rows differ', async () => {
  for (let at = 1; at <= 5; at++) await host.post(agent(0), session(`session-${at}`));
  await page.goto(host.page);
  await shows('#list', /session-5.*session-4.*session-3.*session-2.*session-1/);
  await page.focus('#sort');
  for (const key of ['Tab', 'Tab']) await page.keyboard.press(key);
  expect(await page.locator('main :focus').count()).toBe(1);
});

test('a token that is refused is not tried again', async () => {
  await page.clock.install();
  await page.goto(host.page);
  await shows('#status', 'Live');
  await page.route('**/conversations.json?*', (route) => route.fulfill({ status: 401 }));
  await shows('#status', 'The token was refused');
  const polls = () => requested.filter((url) => url.includes('conversations.json')).length;
  const before = polls();
  await page.clock.runFor(10_000);
  expect(polls()).toBe(before);
});

test('a failed turn that was captured gives the command that prints it', async () => {
  const captures = await mkdtemp(`${tmpdir()}/inspector-`);
  afterTest(() => host.stop().then(() => rm(captures, { recursive: true })));
  await restartHost({ captures });
  await host.post(agent(0, { model: 'gpt-5.6-luna' }), {}, 401);
  await page.goto(host.page);
  await shows('#notices code', /^turnout show req_\w+$/);
});
