// Takes pictures of the inspector, on scripted coding sessions and a simulated cache. Build first, then:
//   node packages/tests/e2e/inspector-screenshot.ts           makes docs/inspector.png
//   node packages/tests/e2e/inspector-screenshot.ts FOLDER    saves every state, at two widths, light and dark
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { marked, tool, words } from '../../inspector/src/prompt/test-kit.ts';
import { launchChromium } from './chromium.ts';
import { session, startHost } from './inspector-kit.ts';

const [folder] = process.argv.slice(2);
const DAYS = 20;

/** Each step is a tool and the tokens of its result. */
const STEPS =
  `Bash 900, Grep 2100, Read 6200, Read 9400, Read 4100, Edit 150, Bash 12800, Read 7300, Edit 180,
  Bash 5200, Agent 2600, Read 11200, Grep 1700, Edit 140, Bash 8400, WebFetch 9100, Read 5600, Edit 200,
  Bash 14500, Read 8800, Read 6900, Edit 160, Bash 7700, Read 11680, Grep 2400, Edit 150, Bash 6100, Read 8200,
  Edit 170, Bash 4300, Read 12600, Read 5900, Edit 190, Bash 9800, WebFetch 7400`
    .split(',')
    .map((step) => step.trim().split(' '));
const TOOLS = ['Agent', 'Bash', 'Edit', 'Grep', 'Read', 'WebFetch'].map((name) => tool(name, 1900));
const CLEARING = {
  type: 'clear_tool_uses_20250919',
  trigger: { type: 'input_tokens', value: 165_000 },
  keep: { type: 'tool_uses', value: 6 },
};

function stepMessages(at: number): object[] {
  const [name, tokens] = STEPS[at];
  const id = `call_${at}`;
  const said = [
    { type: 'thinking', thinking: words(250 + ((at * 370) % 600)), signature: 'signature' },
    { type: 'text', text: words(90 + ((at * 110) % 200)) },
    { type: 'tool_use', id, name, input: { text: words(name === 'Edit' ? 900 : 30) } },
  ];
  const result = { type: 'tool_result', tool_use_id: id, content: words(Number(tokens)) };
  return [
    { role: 'assistant', content: said },
    { role: 'user', content: at % 7 === 6 ? [result, { type: 'text', text: words(450) }] : [result] },
  ];
}

const scratch = mkdtempSync(`${tmpdir()}/inspector-`);
const settings = { team: Boolean(folder), captures: `${scratch}/captures`, file: `${scratch}/ledger.db` };
let host = await startHost({ ...settings, daysAgo: folder ? DAYS : 0 });
const browser = await launchChromium();

/** `vary` gives the fields and the pause that differ on a turn. */
async function converse(model: string, turns: number, headers: object, vary = (_at: number): any => ({})) {
  const messages: object[] = [{ role: 'user', content: words(1400) }];
  for (let at = 0; at < turns; at++) {
    const { idle = 10, status, ...fields } = vary(at);
    const request = {
      model,
      max_tokens: 8000,
      system: words(6500),
      tools: TOOLS,
      messages: marked(messages),
    };
    await host.post(
      { ...request, output_config: { effort: 'high' }, context_management: { edits: [CLEARING] }, ...fields },
      { ...headers, 'x-idle-seconds': String(idle) },
      status,
    );
    if (!status) messages.push(...stepMessages(at));
  }
}

/** Opens the conversation whose row has some text, or the overview. */
async function picture(path: string, row: string, width: number, colorScheme, password = 'token') {
  const viewport = { width, height: width > 600 ? 1168 : 844 };
  const page = await browser.newPage({ viewport, colorScheme, httpCredentials: { username: '', password } });
  await page.goto(`${host.page}/#overview`);
  await page.locator('nav a').filter({ hasText: row }).click();
  await page
    .locator(row === 'Overview' ? '#summary' : '#legend tr')
    .first()
    .waitFor();
  await page.mouse.move(0, 0);
  await page.waitForTimeout(500);
  await page.screenshot({ path, fullPage: Boolean(folder) });
  await page.close();
}

async function pictures(state: string, row: string, password?: string) {
  for (const scheme of folder ? ['light', 'dark'] : []) {
    for (const width of [1280, 390]) {
      await picture(`${folder}/${state}-${width}-${scheme}.png`, row, width, scheme, password);
    }
  }
}

const by = (caller: string, id: string): object => session(id, folder ? { 'x-turnout-token': caller } : {});
const withTracker = [...TOOLS, tool('mcp__tracker__search', 2600)];

await pictures('empty', 'Overview');
for (let day = 0; folder && day < DAYS; day++) {
  const headers = by(day % 3 ? 'ann' : 'bob', 'c0ffee11');
  await converse('claude-opus-4-5', 1 + ((day * 5) % 7), headers, (at) => ({ idle: at ? 0 : 86_000 }));
}
await converse('qwen3', 9, by('zoe', '5e1f22b9'));
await converse('gpt-5.6-terra', 3, by('bob', '90aa3c71'));
await converse('gpt-5.6-luna', 3, by('bob', 'd27b6e45'), () => ({ status: 401 }));
await converse('gpt-5.5', 2, by('zoe', '3be8a0d4'), () => ({ status: 502 }));
await converse('gpt-5.6-sol', 22, by('bob', 'b41d07e2'), (at) => ({ system: `Time: ${at}.${words(6500)}` }));
await converse('claude-opus-4-5', 16, by('ann', '29c8f5a0'));
await pictures('healthy', '29c8f5a0', 'ann');
await converse('claude-sonnet-4-5', STEPS.length - 1, by('ann', '7f3a9c14'), (at) => ({
  tools: at >= 9 ? withTracker : TOOLS,
  idle: at === 17 ? 420 : 10,
}));
await converse(
  'claude-haiku-4-5',
  6,
  { ...by('ann', '7f3a9c14'), 'x-claude-code-agent-id': 'explore' },
  () => ({ idle: 2 }),
);

await pictures('wasteful', 'b41d07e2');
await pictures('failing', 'd27b6e45');
await pictures('unpriced', '5e1f22b9');
await pictures('overview', 'Overview');
await pictures('own-overview', 'Overview', 'ann');
if (!folder) await picture('docs/inspector.png', '7f3a9c14', 1280, 'light');
await host.stop();
host = await startHost({ ...settings, reload: { at: Date.now(), needsRestart: [] } });
await pictures('restarted', 'Overview');
await browser.close();
await host.stop();
rmSync(scratch, { recursive: true });
