import { unescape } from 'node:querystring';
import { bodyOf, GatewayError, type ModelPattern } from '@turnout/core';
import { admitModel, modelMatcher, noRouteFor, type Route, type Turn } from '@turnout/core/internal';
import { LIMITS } from '@turnout/core/kit';
import { MODELS_PATH } from './endpoints.ts';
import { namedModels } from './named-models.ts';

/** Whether a model that no route took may go to Anthropic. `isMapped` says that a route gives it to a provider. */
export type ModelTest = (model: string, isMapped: boolean) => boolean;

/** An alias such as `claude-sol`, which puts a mapped model in Claude Code's picker, is none of Claude's ids. */
const CLAUDE_ID = /^claude-(fable|mythos|opus|sonnet|haiku|\d)/;
/** Beside batches, the endpoints of Anthropic's API and of OpenAI's that take a prompt and a `model` in JSON. */
const PROMPT_PATH =
  /^(\/v1)+\/(complete|(chat\/)?completions|embeddings|moderations|responses(\/\w+)?|images\/generations|audio\/speech)$/;
/** A batch names the models of its tools and fallbacks this many containers deep. */
const BATCH_DEPTH = 6;

function routesFor(model: string, { gateways }: Turn): Route[] {
  return gateways.flatMap((gateway) => gateway.routes.filter((route) => route.matches(model)));
}

const isRelayed = (route: Route | undefined): boolean => route?.targets[0]?.[0]?.relay !== undefined;

export function isMapped(model: string, turn: Turn): boolean {
  return routesFor(model, turn).some((route) => !isRelayed(route));
}

/** Whether the routes keep every prompt for this model away from passthrough, whatever their `when` says. */
function isNeverRelayed(model: string, turn: Turn): boolean {
  for (const { targets, options } of routesFor(model, turn)) {
    if (targets.flat().some(({ relay }) => relay)) return false;
    if (!options.when) return true;
  }
  return false;
}

/** The operator's patterns. Default: ids that contain "claude", but for the aliases of other providers' models. */
export function modelTest(patterns: ModelPattern | readonly ModelPattern[] | undefined): ModelTest {
  if (patterns !== undefined) return modelMatcher(patterns);
  // A route may give one of Claude's ids to another provider, and Anthropic still serves it where the route does not.
  return (model, mapped) => (mapped ? CLAUDE_ID : /claude/i).test(model);
}

/** Refuses a request that is no turn, if it names a model that the caller may not use or that is not Anthropic's. */
export async function checkModels(turn: Turn, takes: ModelTest): Promise<void> {
  const { req, path, caller } = turn;
  const check = (model: string): void => {
    admitModel(caller, model);
    const mapped = isMapped(model, turn);
    if (req.method === 'GET' || !mapped || (CLAUDE_ID.test(model) && !isNeverRelayed(model, turn))) {
      if (takes(model, mapped) || isRelayed(routesFor(model, turn)[0])) return;
      throw noRouteFor(turn, model);
    }
    const why = `${model} belongs to another provider, which the gateway does not serve at this path.`;
    throw new GatewayError(400, `model: ${why} Nothing was sent to Anthropic.`);
  };
  const described = req.method === 'GET' && MODELS_PATH.exec(path)?.[1];
  if (described) return check(unescape(req.path).split('/').findLast(Boolean) ?? described);
  const isBatch = path === '/v1/messages/batches';
  if (req.method !== 'POST' || !(isBatch || PROMPT_PATH.test(path))) return;

  turn.watchClose();
  await turn.body.load(isBatch ? LIMITS.batchBytes : LIMITS.bodyBytes);
  (await namedModels(bodyOf(req) ?? Buffer.alloc(0), isBatch ? BATCH_DEPTH : 1)).forEach(check);
}
