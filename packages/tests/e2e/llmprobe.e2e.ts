import { join } from 'node:path';
import { expect, jest, test } from '@jest/globals';
import { configFor, RUN_LIMIT_MS, upstream } from './claude-kit.ts';
import { BIN, served, workspace } from './codex-kit.ts';

jest.setTimeout(RUN_LIMIT_MS);

const SURFACES = ['chat', 'messages', 'models', 'responses'];

function exampleOf({ enum: values, type, properties = { name: { type: 'string' } } }) {
  if (values) return values[0];
  if (type !== 'object') return { string: 'Paris', boolean: true, array: [] }[type] ?? 4;
  return Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, exampleOf(schema)]));
}

function textFor(prompt, { response_format: format }) {
  if (format) return JSON.stringify(exampleOf(format.json_schema.schema));
  if (/essay|to 100|at length/.test(prompt)) return 'word '.repeat(2000);
  return /(?:exactly|nothing else): (.*)/s.exec(prompt)?.[1] ?? 'Hello';
}

function callsFor(prompt, { tools = [], tool_choice: choice, parallel_tool_calls: parallel }) {
  const offered = tools
    .map((tool) => tool.function)
    .filter(({ name }) => name === (choice?.function?.name ?? name));
  const count = /both/.test(prompt) && parallel !== false ? 2 : 1;
  return offered.slice(0, count).map(({ name, parameters }) => ({ name, input: exampleOf(parameters) }));
}

/** A Chat model that does as it is told, so that every check reaches what the gateway does. */
function obedient({ body }) {
  const { role, content } = body.messages.at(-1);
  const prompt = typeof content === 'string' ? content : content.map(({ text }) => text).join('');
  const thinking = body.reasoning_effort && body.reasoning_effort !== 'none' ? 'Hm.' : undefined;
  const toolCalls = role === 'tool' || body.tool_choice === 'none' ? [] : callsFor(prompt, body);
  if (toolCalls.length > 0) return { thinking, toolCalls };
  const [text, cap] = [textFor(prompt, body), body.max_tokens];
  if (text.length <= cap * 4) return { thinking, text };
  return { thinking, text: text.slice(0, cap * 4), stop: 'max_tokens', usage: { output_tokens: cap } };
}

/**
 * The same model on a host that caches a prompt's first message. It reports at most half of a prompt as cached,
 * because llmprobe takes the `input_tokens` of Messages to include the cache, and fails a larger share.
 */
function withCache() {
  const seen = new Set();
  return (request) => {
    const first = JSON.stringify(request.body.messages[0]);
    const cached = seen.has(first) ? Math.min(first.length >> 2, request.tokens >> 1) : 0;
    seen.add(first);
    const reply = obedient(request);
    const usage = { ...reply.usage, input_tokens: request.tokens - cached, cache_read_input_tokens: cached };
    return { ...reply, usage };
  };
}

test('llmprobe fails no required check on Messages, models, Chat or Responses', async () => {
  const mock = await upstream(withCache());
  const gateway = await served(
    configFor(mock, { plugin: 'openai-chat', model: 'probed', passthrough: false }),
  );
  const args = [`${gateway.url}/v1`, '--model', 'probed', '--full', '--no-bench', '--no-save', '--json'];
  const { stdout } = await (await workspace()).run(join(BIN, 'llmprobe'), args);
  const results = JSON.parse(stdout).conformance.results.filter(({ surface }) => SURFACES.includes(surface));

  const failed = results.flatMap(({ failures }) => failures.filter(({ severity }) => severity === 'MUST'));
  expect(failed).toEqual([]);
  const passed = results.filter(({ outcome }) => outcome === 'pass');
  expect([...new Set(passed.map(({ surface }) => surface))].sort()).toEqual(SURFACES);
  expect(passed.length).toBeGreaterThan(70);
});
