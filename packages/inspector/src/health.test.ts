import { expect, test } from '@jest/globals';
import { observe, openaiChat, turnout } from 'turnout';
import { ask, listen, serve, until } from '../../tests/kit.ts';
import { movableClock } from './test-kit.ts';

const SSE = { 'content-type': 'text/event-stream' };
const delta = (content, finish_reason?) =>
  `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason }] })}\n\n`;
const refusing = (status, code?) => (res) =>
  res
    .writeHead(status, { 'content-type': 'application/json' })
    .end(JSON.stringify({ error: { message: 'No.', code } }));
const HOSTS = {
  answers: (res) => res.writeHead(200, SSE).end(`${delta('Hi', 'stop')}data: [DONE]\n\n`),
  drops: (res) => res.writeHead(200, SSE).write(delta('One') + delta('Two'), () => res.socket.end()),
  hangs: (res) => res.writeHead(200, SSE).write(delta('One')),
  resets: (res) => res.socket.destroy(),
  'refuses the key': refusing(401),
  'has no credit': refusing(429, 'insufficient_quota'),
  'refuses the prompt': refusing(400),
};

async function before(reply, options = {}, listener = (_event) => {}) {
  const baseUrl = await listen((req, res) =>
    req.resume().on('end', () => (req.method === 'POST' ? reply(res) : res.writeHead(404).end())),
  );
  const turns = [];
  const app = await serve(
    turnout({
      routes: [{ model: 'test', provider: openaiChat({ baseUrl, apiKey: 'key', ...options }) }],
      before: [(req, _res, next) => next(void observe(req, listener))],
      passthrough: { baseUrl, apiKey: 'sk-ant-key' },
      inspector: { onTurn: (turn) => turns.push(turn) },
      log: 'silent',
    }),
  );
  return async function targetsAfter(fields = {}, signal?) {
    const seen = turns.length;
    await app.post(ask({ stream: true, ...fields }), { signal }).catch(() => {});
    await until(() => turns.length > seen);
    return (await (await fetch(`${app.url}/inspector/targets.json`)).json()).targets;
  };
}

test.each([
  ['answers', 'healthy', undefined],
  ['drops', 'failing', 'broke_off'],
  ['hangs', 'failing', 'silent'],
  ['resets', 'failing', 'unreachable'],
  ['refuses the key', 'failing', 'key'],
  ['has no credit', 'failing', 'credit'],
  ['refuses the prompt', 'unused', undefined],
])('a host that %s is %s', async (name, health, fault) => {
  const targetsAfter = await before(HOSTS[name], name === 'hangs' ? { idleTimeoutMs: 100 } : {});
  const [target] = await targetsAfter();
  expect([target.health, target.failure?.fault]).toEqual([health, fault]);
});

test.each([
  [0, 'unused'],
  [2, 'failing'],
])('a host that a client gives up on after %i silent minutes is %s', async (minutes, health) => {
  const [wait, client] = [movableClock(), new AbortController()];
  const targetsAfter = await before(() => client.abort(wait(minutes)));
  expect(await targetsAfter({}, client.signal)).toMatchObject([{ health }]);
});

test.each([
  [3, 0, 'unused'],
  [3, 2, 'failing'],
  [600, 2, 'unused'],
])(
  'a host that sends %i words, and is given up on after %i minutes, is %s',
  async (count, minutes, health) => {
    const [wait, client] = [movableClock(), new AbortController()];
    const targetsAfter = await before(
      (res) => res.writeHead(200, SSE).write(delta('word '.repeat(count))),
      {},
      (event) => event.type === 'first_token' && setImmediate(() => client.abort(wait(minutes))),
    );
    expect(await targetsAfter({}, client.signal)).toMatchObject([{ health }]);
  },
);

test('an answer ends a failure, but not a run of them', async () => {
  let name;
  const targetsAfter = await before((res) => HOSTS[name](res));
  const healths = [];
  for (name of ['drops', 'answers', 'drops', 'answers']) healths.push((await targetsAfter())[0].health);
  expect(healths).toEqual(['failing', 'healthy', 'failing', 'failing']);
});

test('the default passthrough has a row', async () => {
  const targetsAfter = await before(refusing(401));
  expect((await targetsAfter({ model: 'claude-sonnet-4-5' }))[1]).toMatchObject({
    route: 'passthrough',
    health: 'failing',
    failure: { fault: 'login' },
  });
});
