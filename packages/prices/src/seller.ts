import { BlockList, isIPv4 } from 'node:net';
import type { Destination } from './call.ts';
import { claudeIdOf } from './claude.ts';

/** Servers that run a model on the operator's own machine, under any name. */
const LOCAL_PRESETS: readonly unknown[] = ['ollama', 'llama.cpp', 'lmstudio', 'vllm'];

/** The price list's names for the sellers that have a preset. */
const SELLER_BY_PRESET = new Map<string | undefined, string>([
  ['azure', 'azure'],
  ['cerebras', 'cerebras'],
  ['deepseek', 'deepseek'],
  ['gemini', 'google'],
  ['groq', 'groq'],
  ['minimax', 'minimax'],
  ['mistral', 'mistral'],
  ['moonshot', 'moonshotai'],
  ['openrouter', 'openrouter'],
  ['xai', 'x-ai'],
  ['zai', 'zai'],
]);

/** Models that only their maker can run, so that any other host of one is a proxy or a reseller. */
const CLOSED_MODELS = [
  { maker: 'anthropic', model: /^claude-/i, speaksFor: /^anthropic$/ },
  { maker: 'openai', model: /^(gpt-\d|chatgpt-|codex-|o\d(-|$))/i, speaksFor: /^(openai|codex)/ },
  { maker: 'google', model: /^gemini-/i, speaksFor: /^openai/ },
  { maker: 'x-ai', model: /^grok-(?![12]\b)/i, speaksFor: /^openai/ },
];

const PRIVATE_ADDRESSES = new BlockList();
for (const subnet of [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
]) {
  const [address = '', bits] = subnet.split('/');
  PRIVATE_ADDRESSES.addSubnet(address, Number(bits));
}

function isNearby(host: string): boolean {
  const name = URL.parse(`http://${host}`)?.hostname ?? '';
  if (isIPv4(name)) return PRIVATE_ADDRESSES.check(name);
  return !name.includes('.') || /\.(local|localhost|lan|internal|home\.arpa|svc|ts\.net)$/.test(name);
}

export function isLocal({ preset }: Destination): boolean {
  return LOCAL_PRESETS.includes(preset);
}

export function urlOf({ url, host }: Destination): string {
  return url ?? (host ? `https://${host}/` : '');
}

/** Which cloud sells Claude here. A private endpoint is known by its preset. */
function cloudOf({ preset, host = '' }: Destination): string | undefined {
  if (preset === 'bedrock' || /^bedrock-.*\.(amazonaws\.com|api\.aws)$/.test(host)) return 'bedrock';
  if (preset === 'vertex' || /aiplatform\..*googleapis\.com$/.test(host)) return 'vertex';
  const isAzure = preset === 'foundry' || preset === 'azure' || /\.(azure\.com|azure-api\.net)$/.test(host);
  return isAzure ? 'azure' : undefined;
}

/** Whether a call to Claude stays in one of a cloud's regions, which costs more. */
export function isRegional(call: Destination): boolean {
  const cloud = cloudOf(call);
  if (cloud === 'vertex') {
    const location = /\/locations\/([^/]+)/.exec(urlOf(call))?.[1];
    return location ? location !== 'global' : /-aiplatform\.|\.rep\./.test(call.host ?? '');
  }
  // Mantle has no global profiles.
  return claudeIdOf(call.model)?.regional === true || urlOf(call).includes('//bedrock-mantle.');
}

/**
 * The model behind a deployment's name or an application profile's ARN, as its route names it. `undefined` when the
 * route's id is only an alias, as when a Claude id is mapped to a GPT deployment.
 */
export function deployedModel(call: Destination): string | undefined {
  const { routedModel = '', provider = '', model } = call;
  const isDeployment = cloudOf(call) === 'azure' || model.startsWith('arn:');
  const closed = CLOSED_MODELS.find((row) => row.model.test(routedModel));
  return isDeployment && closed?.speaksFor.test(provider) ? routedModel : undefined;
}

/**
 * Whose prices apply at a host that the price list does not know. Open models get none, since they may run on the
 * operator's own machine. Nor does a Claude id sent to a local OpenAI-style server, which answers to any name.
 */
function makerOf({ model, provider = '', host }: Destination): string | undefined {
  const closed = CLOSED_MODELS.find((row) => row.model.test(model));
  // A name with a tag, as in `gpt-4o:latest`, is Ollama's.
  if (!closed || model.includes(':')) return undefined;
  return host && isNearby(host) && !closed.speaksFor.test(provider) ? undefined : closed.maker;
}

/** Where to look in the price list. */
export interface Listing {
  seller: string;
  model: string;
}

/** `sellerAt` gives the price list's seller for a URL, if it knows one. */
export function listingOf(
  call: Destination,
  sellerAt: (url: string) => string | undefined,
): Listing | undefined {
  if (isLocal(call)) return undefined;
  const { model } = call;
  const claude = claudeIdOf(model);
  // The clouds charge Anthropic's prices. An id in a cloud's spelling may also pass through a proxy.
  if (claude && (cloudOf(call) || claude.id !== model)) return { seller: 'anthropic', model: claude.id };
  // Hugging Face's router takes the seller after the id, in place of a path.
  const [, routed, partner] = (call.host === 'router.huggingface.co' && /^(.+):([\w-]+)$/.exec(model)) || [];
  if (routed) return { seller: `huggingface_${partner}`, model: routed };
  const seller = sellerAt(urlOf(call)) ?? SELLER_BY_PRESET.get(call.preset) ?? makerOf(call);
  return seller ? { seller, model } : undefined;
}
