import { withoutWindowSuffix } from '@turnout/core/kit';
import { type Access, type Survey, TIERS, type Tier } from './survey.ts';
import { outputFor, tooSmall, windowToState } from './windows.ts';

export const HEADERS = 'ANTHROPIC_CUSTOM_HEADERS';
export const WINDOW = 'CLAUDE_CODE_MAX_CONTEXT_TOKENS';
/** Claude Code will not start with no credential. Mapped routes ignore this one. */
const PLACEHOLDER = 'turnout';

const OUTPUT = 'CLAUDE_CODE_MAX_OUTPUT_TOKENS';

/** The client knows the windows of these ids by itself, and ignores the one that is stated. */
const CLAUDE_ID = /^claude-(fable|mythos|opus|sonnet|haiku|\d)/;
const CLIENT_WINDOW = 1_000_000;
/** The least that `CLAUDE_CODE_AUTO_COMPACT_WINDOW` takes. */
const LEAST_COMPACT_WINDOW = 100_000;

export interface Connection extends Survey {
  url: string;
  /** Whether the user has an Anthropic login or key, as far as is known. */
  hasLogin: boolean;
}

export type Env = Readonly<Record<string, string | undefined>>;

export function tierVariable(tier: Tier): string {
  return `ANTHROPIC_DEFAULT_${tier.toUpperCase()}_MODEL`;
}

/** Whether Claude Code reads a variable's value as on. */
export function isOn(value = ''): boolean {
  return !/^(0|false|no|off|)$/i.test(value.trim());
}

export function hasCredential(env: Env): boolean {
  return Boolean(
    env.ANTHROPIC_API_KEY || (env.ANTHROPIC_AUTH_TOKEN && env.ANTHROPIC_AUTH_TOKEN !== PLACEHOLDER),
  );
}

/** The user's own extra headers, as lines. */
export function otherHeaders(env: Env): string[] {
  return (env[HEADERS] ?? '')
    .split('\n')
    .filter((line) => line.trim() && !/^\s*x-turnout-token\s*:/i.test(line));
}

/** Whether any model goes to Anthropic with the user's own credential. */
export function takesLogin({ access, tiers }: Survey): boolean {
  return [access, ...Object.values(tiers)].includes('login');
}

/** Subagents and the picker ask for Claude's tiers by id. Those that nothing would serve go to the session's model. */
function tierVariables({ model, access, tiers, hasLogin }: Connection): Env {
  const isServed = (given: Access): boolean => given !== 'none' && (given !== 'login' || hasLogin);
  if (!model || !isServed(access)) return {};
  const unserved = TIERS.filter((tier) => !isServed(tiers[tier]));
  return {
    ...Object.fromEntries(unserved.map((tier) => [tierVariable(tier), model])),
    // The picker's Default row. It would otherwise be Opus's model with `[1m]`, whatever the route says.
    ...(unserved.includes('opus') && { ANTHROPIC_DEFAULT_MODEL: model }),
  };
}

function limitVariables(connection: Connection, env: Env): Env {
  const { model = '', access, window, maxOutput, tiers, hasLogin, anthropicApi } = connection;
  if (window === undefined) return {};
  if (access !== 'provider') {
    return { [WINDOW]: String(windowToState(window, Number(env[OUTPUT]) || undefined)) };
  }
  const output = outputFor(window, maxOutput);
  const isSmaller = window < CLIENT_WINDOW && !anthropicApi;
  const reachesClaude = Object.values(tiers).some((tier) => tier === 'key' || (tier === 'login' && hasLogin));
  return {
    [WINDOW]: String(windowToState(window, Number(env[OUTPUT]) || output)),
    [OUTPUT]: output?.toString(),
    // This variable makes the client ignore `[1m]`. It also holds Claude to 200,000, so it is set only when Claude is out of reach.
    ...(isSmaller && !reachesClaude && { CLAUDE_CODE_DISABLE_1M_CONTEXT: '1' }),
    ...(isSmaller &&
      CLAUDE_ID.test(model) && {
        CLAUDE_CODE_AUTO_COMPACT_WINDOW: String(Math.max(window, LEAST_COMPACT_WINDOW)),
      }),
  };
}

/** What Claude Code needs, but for the model, auto mode and the gateway's token. None of it is secret. */
export function variablesFor(connection: Connection, env: Env): Record<string, string> {
  const { [WINDOW]: window, ...limits } = limitVariables(connection, env);
  const needsPlaceholder =
    !(takesLogin(connection) && connection.hasLogin) && !env.ANTHROPIC_API_KEY && !env.ANTHROPIC_AUTH_TOKEN;
  const defaults = { ...tierVariables(connection), ...limits };
  const variables: Env = {
    ANTHROPIC_BASE_URL: connection.url,
    CLAUDE_CODE_ENABLE_GATEWAY_MODEL_DISCOVERY: '1',
    [WINDOW]: window,
    // The placeholder would take the place of a login, so it is set only when no login is of use.
    ...(needsPlaceholder && { ANTHROPIC_AUTH_TOKEN: PLACEHOLDER }),
    // What the user has set stays.
    ...Object.fromEntries(Object.entries(defaults).filter(([name]) => !env[name])),
  };
  return Object.fromEntries(
    Object.entries(variables).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

/** Why the session will not fit the model's window, if it will not. `env` is what the client will get. */
export function windowWarning(
  { model = '', access, window, anthropicApi }: Connection,
  env: Env,
): string | undefined {
  if (access !== 'provider') return undefined;
  if (window === undefined) {
    return `The window of ${model} is unknown, so Claude Code will assume 1M. If it is a local model, start its server and run this again. Otherwise give its route a contextWindow.`;
  }
  if (tooSmall(window)) return tooSmall(window);
  if (withoutWindowSuffix(model) !== model && window < CLIENT_WINDOW && !env.CLAUDE_CODE_DISABLE_1M_CONTEXT) {
    return 'With [1m], Claude Code assumes a 1M window whatever the route says.';
  }
  if (!CLAUDE_ID.test(model) || anthropicApi || window >= LEAST_COMPACT_WINDOW) return undefined;
  return `Claude Code cannot be told that one of Claude's ids has a window of ${window}, so it will compact only after an overflow. Give the route another id.`;
}
