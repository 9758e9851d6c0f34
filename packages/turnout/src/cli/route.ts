import type { Caller, RouteExplanation } from '@turnout/core';
import { withoutWindowSuffix } from '@turnout/core/kit';
import { routesOf } from '../config/routes.ts';
import { passesThrough, routingOf } from '../config/targets.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { printable } from '../preset/printable.ts';
import { describePassthrough, describeRule, describeTargets, routesNote } from './describe.ts';
import { type Flags, settingsOf } from './settings.ts';

interface RouteFlags extends Pick<Flags, 'config'> {
  caller?: string;
  subagent?: boolean;
}

function callerNamed(id: string, { auth }: TurnoutConfig): Caller {
  const { callers = {}, verify } = auth || {};
  if (Object.hasOwn(callers, id)) {
    const { models, budget, admin } = callers[id] ?? {};
    return { id, models, budget, admin };
  }
  if (id === 'operator' || verify) return { id };
  const names = ['operator', ...Object.keys(callers)].slice(0, 20).map(printable);
  throw new Error(`No caller is named ${printable(id)}. The config has ${names.join(', ')}.`);
}

/** One line for each route that was looked at. */
function reasonsOf({ routes }: RouteExplanation, config: TurnoutConfig): string[] {
  return routes.map(({ route, routeIndex, verdict }) => {
    const rule = describeRule(config.routes?.[routeIndex]?.when);
    const reason = {
      other_model: 'is for another model',
      rule_failed: `matches, but only ${rule}`,
      taken: rule ? `takes it, ${rule}` : 'takes it',
    }[verdict];
    return `routes.${routeIndex} (${route}) ${reason}`;
  });
}

/** Says where a short first turn for this model would go, and why. It calls no address, and fails when nothing serves it. */
export async function route(asked: string, flags: RouteFlags): Promise<void> {
  const { config } = await settingsOf(flags);
  const model = withoutWindowSuffix(asked);
  const caller = flags.caller === undefined ? undefined : callerNamed(flags.caller, config);
  const routing = routingOf(config);
  const explanation = await routing.explain({ model, caller, subagent: flags.subagent });
  if (explanation.refusal) throw new Error(`The request would get a 403: ${explanation.refusal}`);

  const { targets, routes } = explanation;
  for (const line of reasonsOf(explanation, config)) console.log(line);
  const taken = routesOf(config)[targets[0]?.routeIndex ?? -1];
  if (taken) {
    for (const line of describeTargets(taken, targets, true)) console.log(`  ${line}`);
  } else if (await passesThrough(config, routing, model)) {
    console.log(`No route takes it, so it ${describePassthrough(config)}.`);
  } else {
    const hint = routes.some(({ verdict }) => verdict === 'rule_failed') ? '' : ` ${routesNote(config)}`;
    throw new Error(`No route takes ${printable(model)}, so it would get a 404.${hint}`);
  }
  if (config.before?.length) console.log('The middlewares in before were not run, and may change the model.');
}
