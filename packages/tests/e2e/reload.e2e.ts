// A gateway under load whose config is replaced a hundred times.
import { rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { afterTest, ask, clientOf, until } from '../kit.ts';
import { serveProcess } from '../serve-process.ts';
import { upstream } from './claude-kit.ts';

const RELOADS = 100;
/** Until then the process still loads modules and compiles code. */
const WARM_UP = 20;
const CLIENTS = 8;
const MOST_TURNS = 20_000;
const TEXT = 'One word after another. '.repeat(8);
const TELL_HEAP = `process.on('SIGUSR2', () => (gc(), gc(), console.log('heap=' + process.memoryUsage().heapUsed)))`;

/** Each version has other callers, prices and routes, and another instance of one provider. */
function configOf(baseUrl, version) {
  const callers = Array.from({ length: 200 }, (_, at) => [
    `c${version}-${at}`,
    { token: `t${version}-${at}` },
  ]);
  return {
    providers: { mock: { plugin: 'openai-chat', baseUrl, headers: { 'x-version': String(version) } } },
    routes: [
      { model: `v${version}`, provider: 'mock' },
      { model: 'test', provider: 'mock' },
    ],
    passthrough: { baseUrl },
    auth: { token: 'operator', callers: Object.fromEntries(callers) },
    prices: { '*': { input: version, output: 1 } },
    ledger: true,
    inspector: { maxTurns: 5 },
    log: 'warn',
  };
}

test('no stream is cut, no row is lost and no memory is gained', async () => {
  const mock = await upstream(() => ({ text: TEXT, chunkSize: 200 }));
  const { url, cwd, child, output, stop } = await serveProcess(configOf(mock.url, 0), {
    nodeArgs: ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(TELL_HEAP)}`],
  });
  afterTest(() => stop('SIGKILL'));
  const headers = { 'x-turnout-token': 'operator' };
  const count = (pattern) => output().match(pattern)?.length ?? 0;
  const endings = [];
  const lastVersion = () => mock.requests.findLast(({ body }) => body.model === 'test')?.headers['x-version'];

  async function reloadUnderLoad(from, to) {
    let isReloading = true;
    const clients = Array.from({ length: CLIENTS }, async (_, at) => {
      const { post } = clientOf(url);
      while (isReloading && endings.length < MOST_TURNS) {
        const { events, text } = await post(ask({ model: at % 2 ? 'test' : 'claude-opus-5', stream: true }), {
          headers,
        });
        const said = events?.map(({ delta }) => delta?.text ?? '').join('');
        endings.push(said === TEXT ? events.at(-1).type : text);
      }
    });
    for (let version = from + 1; version <= to; version++) {
      const [turns, reloads] = [endings.length, count(/Reloaded/g)];
      await writeFile(join(cwd, 'draft'), JSON.stringify(configOf(mock.url, version)));
      await rename(join(cwd, 'draft'), join(cwd, 'turnout.config.json'));
      child.kill('SIGHUP');
      await until(() => count(/Reloaded/g) > reloads && endings.length >= turns + CLIENTS);
      // The turns that have just ended may all have begun before the reload.
      await until(() => lastVersion() === String(version));
    }
    isReloading = false;
    await Promise.all(clients);
  }

  async function settled() {
    const { rows } = await (await fetch(`${url}/usage.json?by=caller`, { headers })).json();
    // The inspector prices its turns when they are first read.
    await (await fetch(`${url}/inspector/conversations.json`, { headers })).text();
    const told = count(/heap=\d+\n/g);
    child.kill('SIGUSR2');
    await until(() => count(/heap=\d+\n/g) > told);
    return {
      calls: rows[0].calls,
      heap: Number(
        output()
          .match(/(?<=heap=)\d+/g)
          .at(-1),
      ),
    };
  }

  await reloadUnderLoad(0, WARM_UP);
  const before = await settled();
  await reloadUnderLoad(WARM_UP, WARM_UP + RELOADS);
  const after = await settled();

  expect(new Set(endings)).toEqual(new Set(['message_stop']));
  expect(after.calls).toBe(endings.length);
  // A turn that began earlier may reach the upstream later, so the version is read from a new one.
  await clientOf(url).post(ask({ model: 'test' }), { headers });
  expect(lastVersion()).toBe('120');
  expect(output()).not.toMatch(/warning|error/i);
  // One config takes about 0.15 MB, so keeping each would add 15 MB.
  expect(after.heap - before.heap).toBeLessThan(3_000_000);
}, 180_000);
