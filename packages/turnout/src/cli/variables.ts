import type { Route } from '@turnout/core';
import { modelMatcher } from '@turnout/core/internal';
import type { Mapping } from './windows.ts';

export const HEADERS = 'ANTHROPIC_CUSTOM_HEADERS';
export const WINDOW = 'CLAUDE_CODE_MAX_CONTEXT_TOKENS';
/** Claude Code will not start with no credential. Mapped routes ignore this one. */
export const PLACEHOLDER = 'turnout';

export interface Connection extends Mapping {
  url: string;
  model?: string;
  routes: readonly Route[];
  /** Whether unmapped models can be reached, with the user's own login. */
  anthropic: boolean;
}

export function hasCredential(env: NodeJS.ProcessEnv): boolean {
  return Boolean(
    env.ANTHROPIC_API_KEY || (env.ANTHROPIC_AUTH_TOKEN && env.ANTHROPIC_AUTH_TOKEN !== PLACEHOLDER),
  );
}

/** The user's own extra headers, as lines. */
export function otherHeaders(env: NodeJS.ProcessEnv): string[] {
  return (env[HEADERS] ?? '')
    .split('\n')
    .filter((line) => line.trim() && !/^\s*x-turnout-token\s*:/i.test(line));
}

/** Subagents ask for Claude's tiers by id. Those that nothing would serve go to the main model. */
function tierVariables({ model, mapped, routes }: Connection, env: NodeJS.ProcessEnv): [string, string][] {
  if (!model || !mapped) return [];
  const isRouted = (tier: string): boolean =>
    routes.some(
      (route) => String(route.model).includes(tier) || modelMatcher(route.model)(`claude-${tier}-5`),
    );
  return ['opus', 'sonnet', 'haiku']
    .filter((tier) => !isRouted(tier))
    .map((tier): [string, string] => [`ANTHROPIC_DEFAULT_${tier.toUpperCase()}_MODEL`, model])
    .filter(([name]) => !env[name]);
}

/** What Claude Code needs, but for the model and the gateway's token. None of it is secret. */
export function variablesFor(connection: Connection, env: NodeJS.ProcessEnv): Record<string, string> {
  const { url, window, anthropic } = connection;
  return {
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_ENABLE_GATEWAY_MODEL_DISCOVERY: '1',
    ...(window !== undefined && { [WINDOW]: String(window) }),
    // It would take the place of a login, so it is set only when no login is of use.
    ...(!anthropic && !hasCredential(env) && { ANTHROPIC_AUTH_TOKEN: PLACEHOLDER }),
    ...(!anthropic && Object.fromEntries(tierVariables(connection, env))),
  };
}

/** Why Claude Code will not know the real window, if it will not. */
export function windowWarning({ model = '', mapped, window }: Connection): string | undefined {
  if (!mapped) return undefined;
  if (/\[1m\]$/i.test(model)) return `With [1m], Claude Code assumes a 1M window whatever the route says.`;
  if (window !== undefined) return undefined;
  return `The window of ${model} is unknown, so Claude Code will assume 1M. Give its route a contextWindow.`;
}
