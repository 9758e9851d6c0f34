import { request } from 'node:http';
import { expect, jest, test } from '@jest/globals';
import { listen, until } from '../kit.ts';
import {
  gatewayTo,
  itemsOf,
  RUN_LIMIT_MS,
  refusalsOf,
  toolResultsOf,
  upstream,
  workspace,
} from './claude-kit.ts';

jest.setTimeout(RUN_LIMIT_MS);

const ERRAND = 'Errand: read two files and report.';
const FILES = Object.fromEntries(
  'abcdefghij'.split('').map((name) => [`${name}.txt`, `The file ${name}.\n`.repeat(40)]),
);

/** The errand is also in the main thread, but only inside the arguments of a call. */
function threadOf({ body }) {
  const said = JSON.stringify(body.input.filter(({ role }) => role === 'user'));
  return said.includes(ERRAND) ? 'subagent' : 'main';
}

/** What an upstream's cache sees, in its order. */
function promptOf({ body }) {
  return [body.model, body.instructions, body.tools, ...body.input].map((piece) => JSON.stringify(piece));
}

function beginsWith(later, earlier) {
  const prompt = promptOf(later);
  return promptOf(earlier).every((piece, at) => piece === prompt[at]);
}

/** Eleven main turns, with two tool searches and a subagent, against a mock with a prefix cache. */
async function longTask() {
  const { claude, read } = await workspace(FILES);
  const step = (...toolCalls) => ({ thinking: 'What next?', toolCalls });
  const search = (name) => step({ name: 'ToolSearch', input: { query: `select:${name}`, max_results: 1 } });
  const errand = {
    description: 'Read',
    prompt: ERRAND,
    subagent_type: 'general-purpose',
    run_in_background: false,
  };
  const scripts = {
    main: [
      step(read('a.txt')),
      step(read('b.txt'), read('c.txt')),
      search('WebSearch'),
      { ...step(read('d.txt')), text: 'Going on.', phase: 'commentary' },
      step({ name: 'Agent', input: errand }),
      step(read('e.txt')),
      search('NotebookEdit'),
      step(read('f.txt')),
      step(read('g.txt')),
      step(read('h.txt')),
      { text: 'All read.' },
    ],
    subagent: [step(read('i.txt')), step(read('j.txt')), { text: 'Both read.' }],
  };
  const answered = [];
  const mock = await upstream((current) => {
    const cached = answered.findLast((earlier) => beginsWith(current, earlier))?.tokens ?? 0;
    answered.push(current);
    const usage = { input_tokens: current.tokens - cached, cache_read_input_tokens: cached };
    return { ...scripts[threadOf(current)].shift(), usage };
  });

  async function run(url) {
    const { result, lines } = await claude(url, 'Read every file.', { tools: 'Read,Agent' });
    expect(result).toMatchObject({ is_error: false, result: 'All read.' });
    expect(toolResultsOf(lines).filter((block) => block.is_error)).toEqual([]);
    expect(refusalsOf(mock)).toEqual([]);
  }
  return { mock, run };
}

/** A load balancer with no affinity. */
function roundRobin(gateways) {
  let turn = 0;
  return listen((req, res) => {
    const { url } = gateways[turn++ % gateways.length];
    const relayed = request(url + req.url, { method: req.method, headers: req.headers }, (reply) =>
      reply.pipe(res.writeHead(reply.statusCode, reply.headers)),
    );
    req.pipe(relayed.on('error', () => res.destroy()));
  });
}

test('across two processes, each request of a thread begins with the whole of the one before', async () => {
  const { mock, run } = await longTask();
  const gateways = await Promise.all([gatewayTo(mock), gatewayTo(mock)]);
  await run(await roundRobin(gateways));

  const { main, subagent } = Object.groupBy(mock.requests, threadOf);
  expect([main.length, subagent.length]).toEqual([11, 3]);
  for (const thread of [main, subagent]) {
    // Booleans, so that a failure prints none of Claude Code's prompt.
    const kept = thread.slice(1).map((later, at) => beginsWith(later, thread[at]));
    expect(kept).toEqual(kept.map(() => true));
    expect(new Set(thread.map(({ body }) => body.prompt_cache_key)).size).toBe(1);
    expect(itemsOf(thread.at(-1), 'reasoning')).toHaveLength(thread.length - 1);
  }
  for (const gateway of gateways) {
    await gateway.stop();
    expect(gateway.output().match(/ 200 model=.* in=/g).length).toBeGreaterThanOrEqual(5);
  }
});

test('the inspector sees two threads and no miss', async () => {
  const { mock, run } = await longTask();
  const { url } = await gatewayTo(mock);
  await run(url);

  let threads;
  await until(async () => {
    const report = await (await fetch(`${url}/inspector/conversations.json`)).json();
    threads = report.conversations.flatMap((conversation) => conversation.threads);
    return threads.flatMap(({ turns }) => turns).length === 14;
  });
  expect(threads.map(({ turns }) => turns.length).sort((a, b) => a - b)).toEqual([3, 11]);
  expect(threads.flatMap(({ turns }) => turns).flatMap(({ miss }) => miss ?? [])).toEqual([]);
  expect(await (await fetch(`${url}/metrics`)).text()).toMatch(
    /^turnout_tokens_total\{.*cache_read.*\} [1-9]/m,
  );
});
