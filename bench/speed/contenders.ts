import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { TOKEN } from './measure.ts';
import { type Server, start, stop } from './processes.ts';

export interface Options {
  /** A script that starts a rival: `start NAME PORT UPSTREAM_URL responses`. */
  peers?: string;
  /** Another built checkout of Turnout. */
  baseline?: string;
  profile?: boolean;
}

const here = (file: string): string => join(import.meta.dirname, file);
const node = process.execPath;
const folder = mkdtempSync(join(tmpdir(), 'turnout-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const { url: upstream } = await start('upstream', (port) => [node, here('upstream.ts'), port]);

function serve(name: string, more: object, flags: string[] = [], root = here('../..')): Promise<Server> {
  const config = join(mkdtempSync(join(folder, name)), 'turnout.json');
  const settings = {
    providers: { mock: { plugin: 'openai-responses', baseUrl: upstream, apiKey: 'sk-mock' } },
    // A stated window, so that windowGuard works too.
    routes: [{ model: 'gpt-*', provider: 'mock', contextWindow: 2_000_000 }],
    passthrough: { baseUrl: upstream },
    ...more,
  };
  writeFileSync(config, JSON.stringify(settings));
  const command = [
    node,
    ...flags,
    resolve(root, 'packages/turnout/bin/turnout.js'),
    'serve',
    '--config',
    config,
  ];
  return start(name, (port) => [...command, '--port', port], { OTEL_EXPORTER_OTLP_ENDPOINT: upstream });
}

/** Nothing for a contender that the options do not provide. */
function launch(name: string, { peers, baseline, profile }: Options): Promise<Server> | undefined {
  const flags = profile ? ['--cpu-prof', `--cpu-prof-name=${name}.cpuprofile`] : [];
  const budget = { limit: 1e9, per: 'month' };
  switch (name) {
    case 'serve':
    case 'twin':
      return serve(name, {}, flags);
    case 'unrepaired':
      return serve(name, { middlewares: { replyRepair: false } }, flags);
    case 'callers':
      return serve(name, { auth: { callers: { ann: { token: TOKEN, models: ['gpt-*'] } } } }, flags);
    case 'ledger':
      return serve(
        name,
        { ledger: { url: `sqlite:${join(mkdtempSync(join(folder, 'db')), 'l.db')}`, budget } },
        flags,
      );
    case 'traces':
      return serve(name, { telemetry: true }, flags);
    case 'baseline':
      return baseline ? serve(name, {}, flags, baseline) : undefined;
    case 'tuned':
      return start(name, (port) => [node, '--heap-growing-percent=100', here('app.ts'), port, upstream]);
    case 'app':
    case 'floor':
      return start(name, (port) => [node, here(`${name}.ts`), port, upstream]);
    default:
      return peers
        ? start(name, (port) => [resolve(peers), name, port, upstream, 'responses'], process.env)
        : undefined;
  }
}

/** Does some work on new processes of the named gateways, and stops them. */
export async function withServers<T>(
  names: string[],
  options: Options,
  work: (servers: Server[]) => Promise<T>,
): Promise<T> {
  const servers: Server[] = [];
  for (const name of names) {
    const server = await launch(name, options);
    if (server) servers.push(server);
  }
  return work(servers).finally(() => Promise.all(servers.map(stop)));
}
