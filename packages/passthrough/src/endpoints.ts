import { isAnthropicCredential, type Turn } from '@turnout/core/internal';

/** Anthropic's model endpoints, which are relayed whatever the headers. An app may have others under the same names. */
const MODEL_ENDPOINTS = [
  /^POST \/v1\/(messages(\/count_tokens)?|complete)$/,
  /^GET \/v1\/models(\/[^/]+)?$/,
  /^\w+ \/v1\/messages\/batches(\/|$)/,
];
/** Anthropic's other endpoints, as its SDK has them. An app may well have its own `/v1/files` or `/v1/sessions`. */
const OTHER_ENDPOINTS = new RegExp(
  `^/v1/(${[
    'agents|chat/completions|compliance|deployment_runs|deployments|dreams|environments|files|memory_stores',
    'organizations|sessions|skills|tunnels|user_profiles|vaults',
  ].join('|')})(/|$)`,
);
export const MODELS_PATH = /^\/v1\/models(?:\/([^/]+))?$/;

/** Whether a request is for one of Anthropic's own endpoints. Where the app may have that path too, its headers decide. */
export function isAnthropics({ path, req: { method, headers } }: Turn): boolean {
  if (MODEL_ENDPOINTS.some((endpoint) => endpoint.test(`${method} ${path}`))) return true;
  const isAddressed =
    Object.keys(headers).some((name) => name.startsWith('anthropic-')) ||
    [headers['x-api-key'], headers.authorization].some(isAnthropicCredential);
  return isAddressed && OTHER_ENDPOINTS.test(path);
}

export function isListed(path: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) =>
    pattern.endsWith('*') ? path.startsWith(pattern.slice(0, -1)) : path === pattern,
  );
}

/** The upstream would resolve a dot segment, and serve a path other than the one that was checked. */
export function hasDotSegment(path: string): boolean {
  return /(\/|\\|%2f)(\.|%2e){2}(\/|\\|%2f|$)/i.test(path);
}

/** Whether something must see every request that costs money: callers, `before`, or a check such as a budget. */
export function isGuarded({ caller, checks, gateways }: Turn): boolean {
  return caller !== undefined || checks.length > 0 || gateways.some(({ before }) => before.length > 0);
}

/** Whether those guards can see all that a request does. */
export function isVisible({ req, path }: Turn): boolean {
  if (req.method === 'POST') return /^\/v1\/messages(\/count_tokens)?$/.test(path);
  return req.method === 'GET' && MODELS_PATH.test(path);
}
