import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { lenient, type Wire } from '@turnout/core/kit';
import type { Env } from '../claude-code/variables.ts';
import { overrides, providerAt } from './overrides.ts';

/** The window that Codex assumes for a model that it does not know. No setting but a catalog raises it. */
export const ASSUMED_WINDOW = 272_000;
const OFFLINE = {
  check_for_update_on_startup: false,
  analytics: { enabled: false },
  features: { plugins: false, apps: false },
};
/** What Codex assumes of such a model otherwise. */
const UNKNOWN_MODEL = {
  supported_reasoning_levels: [],
  shell_type: 'unified_exec',
  visibility: 'list',
  supported_in_api: true,
  priority: 99,
  support_verbosity: false,
  truncation_policy: { mode: 'bytes', limit: 10_000 },
  experimental_supported_tools: [],
};

/** Runs Codex with an empty home, and gives what it printed. */
type Ask = (args: string[]) => Promise<string>;

function askerIn(folder: string, { PATH }: Env): Ask {
  const env = { PATH, HOME: folder, CODEX_HOME: folder };
  return async (args) => {
    const options = { cwd: folder, env, timeout: 15_000, maxBuffer: 2 ** 26 };
    const running = promisify(execFile)('codex', [...overrides(OFFLINE), ...args], options);
    running.child.stdin?.end();
    return (await running).stdout;
  };
}

/**
 * An entry of a catalog must hold the system prompt, and no command prints the one that Codex would send for a
 * model. So Codex sends one request to a server in this process, which reads the prompt from it.
 */
async function promptFor(model: string, ask: Ask): Promise<string> {
  let body: Wire = {};
  const server = createServer((req, res) => {
    json(req)
      .then((value) => (body = lenient.record(value)))
      .finally(() => res.writeHead(400, { connection: 'close' }).end())
      .catch(() => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // The run ends at the 400.
  await ask([...overrides({ model, ...providerAt(url) }), 'exec', '--skip-git-repo-check', 'Hi']).catch(
    () => {},
  );
  server.close();
  const [first] = lenient.records(body.input).filter(({ role, content }) => role === 'developer' && content);
  const prompt = lenient.string(body.instructions ?? lenient.records(first?.content)[0]?.text);
  if (!prompt) throw new Error('Codex sent no system prompt.');
  return prompt;
}

async function bundledModels(ask: Ask): Promise<Wire[]> {
  return lenient.records(lenient.record(JSON.parse(await ask(['debug', 'models', '--bundled']))).models);
}

/** The model that Codex asks for when none is named: the first of its list. Nothing if it gives no list. */
export async function defaultModel(folder: string, env: Env): Promise<string | undefined> {
  const models = await bundledModels(askerIn(folder, env)).catch(() => []);
  const [first] = models
    .filter(({ visibility }) => visibility === 'list')
    .sort((a, b) => Number(a.priority) - Number(b.priority));
  return lenient.string(first?.slug) || undefined;
}

/** Writes Codex's own catalog into `folder`, with this window for the model, and returns the file. */
export async function writeCatalog(folder: string, model: string, window: number, env: Env): Promise<string> {
  const ask = askerIn(folder, env);
  const bundled = await bundledModels(ask);
  // Codex takes an id such as `gpt-5.5-2026-04-23` for the longest one that it begins with.
  const [known] = bundled
    .filter(({ slug }) => model.startsWith(String(slug)))
    .sort((a, b) => String(b.slug).length - String(a.slug).length);
  const prompt = await promptFor(model, ask);
  const entry = {
    ...(known ?? { ...UNKNOWN_MODEL, display_name: model }),
    slug: model,
    context_window: window,
    max_context_window: window,
    base_instructions: prompt,
    model_messages: { ...lenient.record(known?.model_messages), instructions_template: prompt },
  };
  const models = [...bundled.filter(({ slug }) => slug !== model), entry];
  const file = join(folder, 'models.json');
  await writeFile(file, JSON.stringify({ models }));
  return file;
}
