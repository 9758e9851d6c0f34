import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterTest } from '../kit.ts';
import { serveProcess, TURNOUT_BIN } from '../serve-process.ts';

export const BIN = fileURLToPath(new URL('openai-clients/node_modules/.bin', import.meta.url));
const CODEX = join(BIN, 'codex');
const EXEC = ['exec', '--json', '--skip-git-repo-check', '--sandbox', 'workspace-write'];
/** With these settings Codex calls no address but its provider's. */
export const OFFLINE = `approval_policy = "never"
check_for_update_on_startup = false
analytics = { enabled = false }
features = { plugins = false, apps = false }
`;

export async function served(config) {
  const gateway = await serveProcess(config);
  afterTest(() => gateway.stop('SIGKILL'));
  return gateway;
}

/** A new home and a project with these files, in which a pinned client knows nothing of this machine. */
export async function workspace(files = {}) {
  const root = await realpath(await mkdtemp(join(tmpdir(), 'turnout-codex-test-')));
  afterTest(() => rm(root, { recursive: true, force: true }));
  const [home, cwd, temp] = ['home', 'project', 'temp'].map((name) => join(root, name));
  await Promise.all([home, cwd, temp].map((folder) => mkdir(folder)));
  for (const [name, content] of Object.entries(files)) await writeFile(join(cwd, name), content);
  const configFile = join(home, 'config.toml');

  async function run(command, args, env?) {
    await realpath(CODEX);
    const PATH = [BIN, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter);
    const child = spawn(command, args, {
      cwd,
      env: { PATH, HOME: home, CODEX_HOME: home, TMPDIR: temp, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    afterTest(() => child.kill());
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr, status };
  }

  /** `answer` is Codex's last message, and `failure` the error that ended its turn. */
  function outcomeOf({ stdout, ...rest }) {
    const events = stdout.split('\n').flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : []));
    const items = events.flatMap(({ type, item }) => (type === 'item.completed' ? item : []));
    const answer = items.findLast(({ type }) => type === 'agent_message')?.text;
    return {
      ...rest,
      items,
      answer,
      failure: events.find(({ type }) => type === 'turn.failed')?.error.message,
    };
  }

  return {
    run,
    temp,
    configFile,
    path: (name) => join(cwd, name),
    async codex(url, model, args, key = 'no-key') {
      const provider = `name = "Gateway"\nbase_url = "${url}/v1"\nenv_key = "KEY"\nwire_api = "responses"`;
      const config = `${OFFLINE}model = "${model}"\nmodel_provider = "gateway"\n[model_providers.gateway]\n${provider}`;
      await writeFile(configFile, config);
      return outcomeOf(await run(CODEX, [...EXEC, ...args], { KEY: key }));
    },
    /** Through `turnout codex`, which finds the pinned copy first on PATH. */
    async turnoutCodex(config, args, env) {
      await writeFile(configFile, config);
      return outcomeOf(await run(process.execPath, [TURNOUT_BIN, 'codex', ...EXEC, ...args], env));
    },
  };
}
