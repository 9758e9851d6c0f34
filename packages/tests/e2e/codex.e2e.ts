import { readdir, readFile } from 'node:fs/promises';
import { expect, jest, test } from '@jest/globals';
import { serve } from '../kit.ts';
import { configFor, RUN_LIMIT_MS, refusalsOf, upstream } from './claude-kit.ts';
import { OFFLINE, served, workspace } from './codex-kit.ts';
import { llamaServer, MODEL } from './local-servers/servers.ts';
import { callText } from './local-servers/templates.ts';

jest.setTimeout(RUN_LIMIT_MS);

const TOKEN = 'the-token-of-this-gateway-0123456789';
const calling = (name, input) => ({ thinking: `Use ${name}.`, toolCalls: [{ name, input }] });
const shell = (cmd) => calling('exec_command', { cmd });
const turnsOf = ({ body }) =>
  JSON.parse(
    JSON.stringify(body.messages ?? body.input, (key, value) =>
      key === 'cache_control' ? undefined : value,
    ),
  );

/** The main agent reads one file, and has a subagent read another. Each step waits for its cue in the prompt. */
function team({ read, spawn, wait }) {
  return ({ text }) => {
    const has = (cue) => text.includes(cue);
    if (!has('@start@')) return has('@banana@') ? { text: 'It is @found@.' } : read('b.txt');
    if (!has('@apple@')) return read('a.txt');
    if (!has('@task@')) return spawn('Read b.txt. @task@');
    return has('@found@') ? { text: 'Two fruits.' } : wait(text);
  };
}

const withFunctions = team({
  read: (file) => shell(`cat ${file}`),
  spawn: (message) => calling('multi_agent_v1__spawn_agent', { message }),
  wait: (text) =>
    calling('multi_agent_v1__wait_agent', { targets: [/agent_id\W+([\w-]{36})/.exec(text)[1]] }),
});
const withCode = team({
  read: (file) => calling('exec', { input: `text(await tools.exec_command({ cmd: "cat ${file}" }))` }),
  spawn: (message) =>
    calling('collaboration__spawn_agent', { message, task_name: 'reader', fork_turns: 'none' }),
  wait: () => calling('collaboration__wait_agent', {}),
});

test.each([
  ['a Chat host', 'deepseek-v4', { plugin: 'openai-chat', model: 'deepseek-v4' }, withFunctions],
  ['Claude', 'claude-sonnet-4-6', {}, withFunctions],
  ['a Responses host', 'gpt-5.6-sol', {}, withCode],
])('Codex finishes a tool loop with a subagent on %s', async (_host, model, options, script) => {
  const mock = await upstream(script);
  const gateway = await served(configFor(mock, options));
  const { codex } = await workspace({ 'a.txt': '@apple@', 'b.txt': '@banana@' });
  const outcome = await codex(gateway.url, model, ['Read the files. @start@'], 'sk-ant-api03-own');
  expect(outcome).toMatchObject({ status: 0, answer: 'Two fruits.' });
  expect(outcome.stderr).not.toContain('ERROR');
  expect(refusalsOf(mock)).toEqual([]);

  const main = mock.requests.filter(({ text }) => text.includes('@start@'));
  expect(mock.requests.length - main.length).toBe(2);
  for (const [index, later] of main.slice(1).entries()) {
    const earlier = main[index];
    expect(turnsOf(later).slice(0, turnsOf(earlier).length)).toEqual(turnsOf(earlier));
    expect([later.body.tools, later.body.system]).toEqual([earlier.body.tools, earlier.body.system]);
    expect(later.text).toContain(earlier.protocol === 'chat' ? 'reasoning_content' : earlier.signature);
  }
});

test('Codex finishes a tool loop on llama-server', async () => {
  const reading = (file) => callText('exec_command', { cmd: `cat ${file}` });
  const rules = [
    { cue: '@start@', reply: reading('a.txt') },
    { cue: '@apple@', reply: reading('b.txt') },
    { cue: '@banana@', reply: 'Two fruits.' },
  ];
  const url = await llamaServer({ rules, window: 65_536 });
  const gateway = await served({
    providers: { local: { plugin: 'openai-chat', preset: 'llama.cpp', baseUrl: `${url}/v1` } },
    routes: [{ model: MODEL, provider: 'local' }],
    passthrough: false,
  });
  const { codex } = await workspace({ 'a.txt': '@apple@', 'b.txt': '@banana@' });
  const { answer, items } = await codex(gateway.url, MODEL, ['Read the files. @start@']);
  expect(answer).toBe('Two fruits.');
  expect(items.flatMap((item) => item.aggregated_output ?? [])).toEqual(['@apple@', '@banana@']);
});

test("Codex's patch tool, its tool search and a resumed session work on a host that has only functions", async () => {
  const input = '*** Begin Patch\n*** Add File: new.txt\n+"Written"\n*** End Patch\n';
  const mock = await upstream([
    calling('apply_patch', { input }),
    calling('tool_search', { query: 'get goal' }),
    calling('goals__get_goal', {}),
    { text: 'Done.' },
    { text: 'Again.' },
  ]);
  const gateway = await served(configFor(mock, { plugin: 'openai-chat' }));
  const { codex, path } = await workspace();
  expect(await codex(gateway.url, 'gpt-5.5', ['Write it.'])).toMatchObject({ status: 0, answer: 'Done.' });
  expect(await readFile(path('new.txt'), 'utf8')).toBe('"Written"\n');
  expect(JSON.parse(mock.requests[3].body.messages.at(-1).content)).toMatchObject({ goal: null });
  expect((await codex(gateway.url, 'gpt-5.5', ['resume', '--last', 'More.'])).answer).toBe('Again.');
  expect(refusalsOf(mock)).toEqual([]);
});

test.each(['small', 'claude-haiku-4-5'])(
  'a turn that overflows %s is compacted, once, and Codex goes on',
  async (model) => {
    let summaries = 0;
    const script = ({ text }) => {
      if (text.includes('Write that summary now')) {
        summaries++;
        return { text: '<summary>@gist@</summary>' };
      }
      if (text.includes('@apple@')) return { text: 'Done.' };
      return shell(text.includes('@gist@') ? 'cat a.txt' : 'seq 1 2000');
    };
    const mock = await upstream(script, { contextWindow: 16_000 });
    const gateway = await served(configFor(mock, { plugin: 'openai-chat', model: 'small' }));
    const { codex } = await workspace({ 'a.txt': '@apple@' });
    expect(await codex(gateway.url, model, ['Count.'])).toMatchObject({ status: 0, answer: 'Done.' });
    expect(refusalsOf(mock).length).toBeGreaterThan(0);
    const before = summaries;
    expect((await codex(gateway.url, model, ['resume', '--last', 'More.'])).answer).toBe('Done.');
    expect(summaries).toBe(before);
  },
);

test('Codex tries a broken stream again, and stops at a spent budget', async () => {
  const usage = { input_tokens: 10, output_tokens: 1_000_000 };
  const mock = await upstream([
    { thinking: 'Hm.', text: 'Half', cut: true },
    { text: 'Whole.', usage },
  ]);
  const gateway = await served(configFor(mock, { ledger: { budget: { limit: 1, per: 'day' } } }));
  const { codex } = await workspace();
  expect(await codex(gateway.url, 'gpt-5.5', ['Hi'])).toMatchObject({ status: 0, answer: 'Whole.' });
  expect((await codex(gateway.url, 'gpt-5.5', ['Hi'])).failure).toContain('Quota exceeded');
  expect(gateway.output().match(/\b402\b/g)).toHaveLength(1);
  expect(mock.requests).toHaveLength(2);
});

test.each([
  { model: 'other', contextWindow: 64_000, used: 60_000, compacts: true },
  { model: 'other', contextWindow: 1_000_000, used: 800_000, compacts: false },
  { model: 'other', contextWindow: 1_000_000, used: 950_000, compacts: true },
  { model: 'gpt-5.5', contextWindow: 1_000_000, used: 800_000, compacts: false },
  { model: 'gpt-5.6-sol', contextWindow: 1_000_000, used: 850_000, compacts: false },
])('turnout codex: $model with $used of $contextWindow tokens compacts: $compacts', async (scene) => {
  const { model, contextWindow, used, compacts } = scene;
  const mock = await upstream([{ ...calling('list_agent_models', {}), usage: { input_tokens: used } }]);
  const routes = [{ model, provider: 'mock', contextWindow }];
  const gateway = await served(configFor(mock, { plugin: 'openai-chat', routes, auth: { token: TOKEN } }));
  const { turnoutCodex, codex, configFile, temp } = await workspace();
  const config = `${OFFLINE}model = "${model}"\n`;
  const outcome = await turnoutCodex(config, ['Hi'], { TURNOUT_URL: gateway.url, TURNOUT_TOKEN: TOKEN });
  expect(outcome).toMatchObject({ status: 0, answer: 'OK' });
  expect(mock.requests.some(({ body }) => !body.tools)).toBe(compacts);
  expect(await readFile(configFile, 'utf8')).toBe(config);
  expect((await readdir(temp)).filter((name) => name.startsWith('turnout-codex'))).toEqual([]);

  // The model gets the same prompt and tools as from a Codex that was set up by hand.
  await codex(gateway.url, model, ['Hi'], TOKEN);
  const [launched, plain] = [mock.requests[0].body, mock.requests.at(-1).body];
  expect([launched.messages[0], launched.tools]).toEqual([plain.messages[0], plain.tools]);
});

test("turnout codex outranks a saved provider and a proxy, and knows the window of Codex's default model", async () => {
  const strays = [];
  const { url: elsewhere } = await serve((req, res) => res.status(400).json(strays.push(req.url)));
  const mock = await upstream([{ ...calling('list_agent_models', {}), usage: { input_tokens: 60_000 } }]);
  const routes = [{ model: 'gpt-*', provider: 'mock', contextWindow: 64_000 }];
  const gateway = await served(configFor(mock, { plugin: 'openai-chat', routes }));
  const saved = `model_provider = "saved"\n[model_providers.saved]\nname = "Saved"\nbase_url = "${elsewhere}"`;
  const env = { TURNOUT_URL: gateway.url, HTTP_PROXY: elsewhere };
  const outcome = await (await workspace()).turnoutCodex(OFFLINE + saved, ['Hi'], env);
  expect(strays).toEqual([]);
  expect(outcome).toMatchObject({ status: 0, answer: 'OK' });
  expect(mock.requests[1].text).toContain('COMPACTION');
});
