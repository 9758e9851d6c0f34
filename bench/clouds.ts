// The CPU of one agent turn through `turnout serve`: on the plain anthropic plugin, and signed for Bedrock.
// Usage: node bench/clouds.ts [turns]. Linux only. Every call ends at a local upstream, with made-up keys.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TURNOUT_BIN } from '../packages/tests/serve-process.ts';
import { measure } from './speed/measure.ts';
import { type Server, start, stop } from './speed/processes.ts';
import { agentTurn } from './speed/workloads.ts';

const MODEL = 'claude-opus-5';
const PROVIDERS = {
  anthropic: { preset: 'anthropic', apiKey: 'made-up' },
  'bedrock, key': { preset: 'bedrock', region: 'us-east-1', apiKey: 'made-up' },
  'bedrock, SigV4': { preset: 'bedrock', region: 'us-east-1' },
};

const folder = await mkdtemp(join(tmpdir(), 'turnout-bench-'));
const env = {
  HOME: folder,
  AWS_ACCESS_KEY_ID: 'AKIDMADEUP',
  AWS_SECRET_ACCESS_KEY: 'made-up',
  AWS_EC2_METADATA_DISABLED: 'true',
};
const script = fileURLToPath(new URL('speed/upstream.ts', import.meta.url));
const upstream = await start('upstream', (port) => [process.execPath, script, port]);

const servers: Server[] = [];
for (const [name, options] of Object.entries(PROVIDERS)) {
  const file = join(folder, `${servers.length}.json`);
  const providers = { claude: { plugin: 'anthropic', baseUrl: upstream.url, ...options } };
  await writeFile(
    file,
    JSON.stringify({ providers, routes: [{ model: MODEL, provider: 'claude' }], passthrough: false }),
  );
  servers.push(
    await start(
      name,
      (port) => [process.execPath, TURNOUT_BIN, 'serve', '--config', file, '--port', port],
      env,
    ),
  );
}

const costs = await measure(servers, {
  path: '/v1/messages',
  body: () => ({ ...agentTurn(), model: MODEL }),
  warming: 200,
  requests: Number(process.argv[2] ?? 400),
  expected: [/ bench/g, 300],
});
const plain = costs[0]?.cpu ?? Number.NaN;
console.log('| Provider | CPU, ms | Times the plain plugin |\n|---|--:|--:|');
for (const [at, { cpu }] of costs.entries()) {
  console.log(`| ${servers[at]?.name} | ${cpu.toFixed(2)} | ${(cpu / plain).toFixed(2)} |`);
}
await Promise.all([...servers, upstream].map(stop));
await rm(folder, { recursive: true });
