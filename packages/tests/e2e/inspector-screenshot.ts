// Makes docs/inspector.png from a scripted coding session and a simulated cache. Build first, then:
// node packages/tests/e2e/inspector-screenshot.ts [FILE] [light|dark] [WIDTH] [HEIGHT]
import { launchChromium } from './chromium.ts';
import { startHost } from './inspector-kit.ts';
import { marked, tool, words } from '../../inspector/src/prompt/test-kit.ts';

const [path = 'docs/inspector.png', scheme = 'light', width = '1280', height = '936'] = process.argv.slice(2);

/** Each step is a tool and the tokens of its result. */
const STEPS =
  `Bash 900, Grep 2100, Read 6200, Read 9400, Read 4100, Edit 150, Bash 12800, Read 7300, Edit 180,
  Bash 5200, Agent 2600, Read 11200, Grep 1700, Edit 140, Bash 8400, WebFetch 9100, Read 5600, Edit 200,
  Bash 14500, Read 8800, Read 6900, Edit 160, Bash 7700, Read 10400, Grep 2400, Edit 150, Bash 6100, Read 8200,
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

const host = await startHost();

async function converse(model: string, turns: number, headers: object, eventful = false): Promise<void> {
  const messages: object[] = [{ role: 'user', content: words(1400) }];
  for (let at = 0; at < turns; at++) {
    const tools = eventful && at >= 9 ? [...TOOLS, tool('mcp__tracker__search', 2600)] : TOOLS;
    const request = { model, max_tokens: 8000, system: words(6500), tools, messages: marked(messages) };
    await host.post(
      { ...request, output_config: { effort: 'high' }, context_management: { edits: [CLEARING] } },
      { ...headers, 'x-idle-seconds': eventful && at === 17 ? '840' : '20' },
    );
    messages.push(...stepMessages(at));
  }
}

const session = (id: string): object => ({ 'x-claude-code-session-id': id });
await converse('gpt-5.6-sol', 14, session('b41d07e2'));
await converse('claude-opus-4-5', 8, session('29c8f5a0'));
await converse('claude-haiku-4-5', 6, { ...session('7f3a9c14'), 'x-claude-code-agent-id': 'explore' });
await converse('claude-sonnet-4-5', STEPS.length, session('7f3a9c14'), true);

const browser = await launchChromium();
const page = await browser.newPage({
  viewport: { width: Number(width), height: Number(height) },
  colorScheme: scheme === 'dark' ? 'dark' : 'light',
  httpCredentials: { username: '', password: 'token' },
});
await page.goto(host.page);
await page.getByText(`Turn ${STEPS.length}:`).first().waitFor();
await page.screenshot({ path });
await browser.close();
await host.stop();
