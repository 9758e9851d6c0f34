import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Wire } from '@turnout/core/kit';
import { anthropic } from '@turnout/provider-anthropic';
import { proxyExemption } from '../claude-code/detours.ts';
import type { Serving } from '../claude-code/survey.ts';
import type { Env } from '../claude-code/variables.ts';
import { runAgent } from '../cli/run-agent.ts';
import { openSession, type Session } from '../cli/session.ts';
import { ASSUMED_WINDOW, defaultModel, writeCatalog } from './catalog.ts';
import { choicesOf } from './choices.ts';
import { overrides, providerAt } from './overrides.ts';

// Secrets travel in variables, since anyone on the machine can read a command line.
const KEY = 'TURNOUT_CODEX_KEY';
const TOKEN = 'TURNOUT_CODEX_TOKEN';

interface Window {
  settings?: Wire;
  note?: string;
}

/** The user's Anthropic key where passthrough needs it. Otherwise a placeholder, so that Codex sends no OpenAI login. */
function keyFor(serving: Serving | undefined, env: Env): string {
  return (serving?.access === 'login' && env.ANTHROPIC_API_KEY) || 'turnout';
}

function accessNote(serving: Serving | undefined, env: Env): string | undefined {
  if (!serving) {
    return "No model is named, so Codex asks for its own default. Name one of the gateway's with --model.";
  }
  if (serving.access === 'none') {
    return `The gateway does not serve ${serving.model} to you. Name another model with --model.`;
  }
  if (serving.access !== 'login' || env.ANTHROPIC_API_KEY) return undefined;
  return `The gateway passes ${serving.model} on to Anthropic with your own key. Set ANTHROPIC_API_KEY.`;
}

async function windowFor(
  { model = '', access, window: stated }: Serving,
  folder: string,
  env: Env,
): Promise<Window> {
  if (access === 'none') return {};
  const window = stated ?? (access === 'provider' ? undefined : anthropic().model?.(model)?.contextWindow);
  if (!window) return { note: `The window of ${model} is not known. State contextWindow on its route.` };
  const settings = { model_context_window: window };
  if (window <= ASSUMED_WINDOW) return { settings };
  return writeCatalog(folder, model, window, env).then(
    (file) => ({ settings: { ...settings, model_catalog_json: file } }),
    () => ({
      settings,
      note: `This Codex gave no catalog of models, so it may compact before ${window} tokens.`,
    }),
  );
}

async function run(args: readonly string[], session: Session, folder: string): Promise<number> {
  const { url, token, env } = session;
  const { model: named, setsWindow, detour } = await choicesOf(args, env);
  if (detour) throw new Error(`With ${detour}, Codex would not use the gateway.`);
  const model = named ?? (await defaultModel(folder, env));
  const serving = model === undefined ? undefined : await session.survey(model);
  const window = serving && !setsWindow ? await windowFor(serving, folder, env) : {};
  const provider = providerAt(url, { env_key: KEY, env_http_headers: token && { 'x-turnout-token': TOKEN } });
  return runAgent('codex', [...overrides({ ...provider, ...window.settings }), ...args], {
    env: { ...env, ...proxyExemption(env, url), [KEY]: keyFor(serving, env), [TOKEN]: token },
    install: 'npm install -g @openai/codex',
    notes: [...session.notes, accessNote(serving, env), window.note],
  });
}

/** Runs the user's Codex through the gateway, and resolves to its exit status. */
export async function codex(args: readonly string[]): Promise<number> {
  const session = await openSession();
  let folder: string | undefined;
  try {
    folder = await mkdtemp(join(tmpdir(), 'turnout-codex-'));
    return await run(args, session, folder);
  } finally {
    await session.close();
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
