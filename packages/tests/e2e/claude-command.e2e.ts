// `turnout claude` with the real client, no login, and passthrough off.
import { existsSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { configFor, RUN_LIMIT_MS, toolResultsOf, upstream, workspace } from './claude-kit.ts';

const OWN_GATEWAY = { PORT: '0', TURNOUT_CONFIG: 'turnout.json' };

function filesFor(mock, contextWindow, rest = {}) {
  const config = {
    ...configFor(mock, { plugin: 'openai-chat' }),
    routes: [{ model: 'qwen', provider: 'mock', contextWindow }],
    passthrough: false,
    ...rest,
  };
  return { 'turnout.json': JSON.stringify(config) };
}

const hasResult = ({ body }) => body.messages.some(({ role }) => role === 'tool');

test.each([
  ['<block>no</block>', true],
  ['<block>yes</block><reason>It is not wanted.</reason>', false],
])(
  'in auto mode the mapped model judges a command: %s',
  async (verdict, runs) => {
    const command = `${process.execPath} -e "require('fs').writeFileSync('made.txt', '')"`;
    const mock = await upstream((request) => {
      if (!request.body.tools) return { text: verdict };
      return hasResult(request) ? { text: 'Done.' } : { toolCalls: [{ name: 'Bash', input: { command } }] };
    });
    const project = await workspace(filesFor(mock, 128_000));
    const { result, stderr } = await project.turnoutClaude('Make the file.', OWN_GATEWAY, {
      model: 'qwen',
      args: ['--permission-mode', 'auto'],
    });

    expect(result).toMatchObject({ is_error: false, result: 'Done.' });
    expect(existsSync(project.path('made.txt'))).toBe(runs);
    const judged = mock.requests.filter(({ body }) => !body.tools);
    expect(judged[0].text).toContain('made.txt');
    expect(stderr).toContain("the verdicts are that model's");
  },
  RUN_LIMIT_MS,
);

test.each([
  ['the model that /model saved', { model: 'qwen' }, null, true],
  ['no model at all', {}, null, false],
  ["the picker's Default row", { model: 'qwen' }, 'default', false],
])(
  "%s runs with no login, and with the route's window",
  async (_, settings, model, passesThrough) => {
    const mock = await upstream(() => ({ text: 'Hello.' }));
    const project = await workspace(
      filesFor(mock, 90_000, passesThrough && { passthrough: { baseUrl: mock.url } }),
    );
    await project.saveSettings(settings);
    const { result } = await project.turnoutClaude('Hi', OWN_GATEWAY, { model });
    expect(result).toMatchObject({
      is_error: false,
      result: 'Hello.',
      modelUsage: { qwen: { contextWindow: 90_000 } },
    });
  },
  RUN_LIMIT_MS,
);

test(
  'in a window of 32768 a long task compacts now and then, never overflows, and ends',
  async () => {
    const READS = 24;
    const names = Array.from({ length: READS }, (_, at) => `part-${at}.txt`);
    let reads = 0;
    const mock = await upstream(
      ({ body }) => {
        if (JSON.stringify(body.messages.at(-1)).includes('<summary>')) {
          return { text: '<summary>Some parts have been read.</summary>' };
        }
        return reads < READS ? { toolCalls: [project.read(names[reads++])] } : { text: 'All read.' };
      },
      { contextWindow: 32_768 },
    );
    const parts = names.map((name) => [name, `The words of ${name} go on and on.\n`.repeat(100)]);
    const project = await workspace({ ...filesFor(mock, 32_768), ...Object.fromEntries(parts) });
    const { result, lines } = await project.turnoutClaude('Read every part.', OWN_GATEWAY, { model: 'qwen' });

    const compactions = lines.filter(({ subtype }) => subtype === 'compact_boundary');
    expect(result).toMatchObject({ is_error: false, result: 'All read.' });
    expect(toolResultsOf(lines)).toHaveLength(READS);
    expect(compactions.length).toBeGreaterThan(0);
    expect(compactions.length).toBeLessThan(READS / 4);
    expect(Math.max(...mock.requests.map(({ tokens }) => tokens))).toBeLessThan(32_768);
  },
  RUN_LIMIT_MS,
);

test(
  'saved settings and a cloud switch lead nowhere',
  async () => {
    const [mock, elsewhere] = [await upstream(() => ({ text: 'Hello.' })), await upstream()];
    const project = await workspace(filesFor(mock, 90_000));
    await project.saveSettings({
      env: {
        ANTHROPIC_BASE_URL: elsewhere.url,
        ANTHROPIC_AUTH_TOKEN: 'key-of-another-host',
        CLAUDE_CODE_USE_FOUNDRY: '1',
        ANTHROPIC_FOUNDRY_BASE_URL: elsewhere.url,
        ANTHROPIC_FOUNDRY_API_KEY: 'made-up',
        HTTP_PROXY: elsewhere.url,
      },
    });
    const env = { ...OWN_GATEWAY, TURNOUT_TOKEN: 'sesame' };
    const { result } = await project.turnoutClaude('Hi', env, { model: 'qwen' });
    expect(result).toMatchObject({ is_error: false, result: 'Hello.' });
    expect(elsewhere.requests).toEqual([]);
  },
  RUN_LIMIT_MS,
);
