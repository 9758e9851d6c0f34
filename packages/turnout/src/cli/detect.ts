// What `turnout init` finds on this machine.
import { lenient } from '@turnout/core/kit';
import { openaiChat, openaiResponses } from '@turnout/provider-openai';

type Preset = NonNullable<NonNullable<Parameters<typeof openaiChat>[0]>['preset']>;

/** An upstream that can be used from here. */
export interface Upstream {
  /** Its name in `providers`. */
  name: string;
  entry: Record<string, string>;
  /** The ids or globs to route to it. */
  models: string[];
  /** How it was found. */
  sign: string;
}

const LOOKUP_MS = 1500;
const MOST_MODELS = 50;

/** Each preset knows its usual port. Many programs use 8080 and 8000, so there the `owned_by` of a model decides. */
const LOCAL_SERVERS: { preset: Preset; owner?: string }[] = [
  { preset: 'ollama' },
  { preset: 'lmstudio' },
  { preset: 'llama.cpp', owner: 'llamacpp' },
  { preset: 'vllm', owner: 'vllm' },
];

/** The ids that each host serves. Its preset knows the variable of its key. A wider glob comes after a narrower one. */
const HOSTS: [Preset, string[]][] = [
  ['groq', ['openai/gpt-oss-*']],
  ['cerebras', ['gpt-oss-*']],
  ['openrouter', ['*/*']],
  ['openai', ['gpt-*']],
  ['deepseek', ['deepseek-*']],
  ['gemini', ['gemini-*']],
  ['mistral', ['mistral-*', 'devstral-*', 'codestral-*']],
  ['moonshot', ['kimi-*']],
  ['qwen', ['qwen*']],
  ['xai', ['grok-*']],
  ['zai', ['glm-*']],
];

/** The models that a server lists. None when nothing listens there, or something else does. */
async function modelsAt(baseUrl: string): Promise<Record<string, unknown>[]> {
  const text = await fetch(`${baseUrl}/models`, { redirect: 'error', signal: AbortSignal.timeout(LOOKUP_MS) })
    .then((response) => response.text())
    .catch(() => '');
  return lenient.records(lenient.record(lenient.json(text)).data);
}

/** A model for embeddings holds no conversation, and an id with a wildcard or a space could be no exact route. */
function isUsable(id: string): boolean {
  return /^[\w./][\w.:/@+=-]*$/.test(id) && !/embed|rerank/i.test(id);
}

async function localServer({ preset, owner }: (typeof LOCAL_SERVERS)[number]): Promise<Upstream[]> {
  const { origin, port } = new URL(openaiChat({ preset }).describe?.().url ?? '');
  const baseUrl = `${origin}/v1`;
  const listed = await modelsAt(baseUrl);
  const ids = listed
    .map(({ id }) => lenient.string(id))
    .filter(isUsable)
    .slice(0, MOST_MODELS);
  if (ids.length === 0) return [];
  // Ollama lists `qwen3:latest`, and people type `qwen3`.
  const models = ids.flatMap((id) => (preset === 'ollama' ? [id.replace(/:latest$/, ''), id] : id));
  const said = LOCAL_SERVERS.find((server) => server.owner && server.owner === listed[0]?.owned_by)?.preset;
  if (!owner || said === preset) {
    return [
      { name: preset, entry: { plugin: 'openai-chat', preset }, models, sign: `it answers at ${origin}` },
    ];
  }
  const entry = { plugin: 'openai-chat', ...(said && { preset: said }), baseUrl };
  return [{ name: `local-${port}`, entry, models, sign: `it answers at ${origin}` }];
}

/** The servers on their usual loopback ports. */
export async function localServers(): Promise<Upstream[]> {
  return (await Promise.all(LOCAL_SERVERS.map(localServer))).flat();
}

/** The hosts whose keys are in the environment. None of them is called. */
export function keyedHosts(): Upstream[] {
  return HOSTS.flatMap(([preset, models]) => {
    const isOpenai = preset === 'openai';
    const { credential } = (isOpenai ? openaiResponses() : openaiChat({ preset })).describe?.() ?? {};
    if (!credential?.set) return [];
    const plugin: Upstream['entry'] = isOpenai
      ? { plugin: 'openai-responses' }
      : { plugin: 'openai-chat', preset };
    return [
      {
        name: preset,
        entry: { ...plugin, apiKeyEnv: credential.source },
        models,
        sign: `${credential.source} is set`,
      },
    ];
  });
}
