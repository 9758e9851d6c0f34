import { GatewayError } from '../spec/errors.ts';
import { mayAskFor } from './permissions.ts';
import type { Turn } from './turn.ts';

function pairsOf(text: string): Set<string> {
  const lower = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: lower.length - 1 }, (_, at) => lower.slice(at, at + 2)));
}

/** How alike two ids are, from 0 to 1, by the pairs of letters that they share. */
function likeness(a: string, b: string): number {
  const [one, other] = [pairsOf(a), pairsOf(b)];
  return [...one].filter((pair) => other.has(pair)).length / Math.max(one.size, other.size);
}

function hintFor(model: string, { gateways, caller }: Turn): string {
  const routes = gateways.flatMap((gateway) => gateway.routes);
  const ruled = routes.find((route) => route.matches(model));
  if (ruled) return `The route ${ruled.name} matches it, but its "when" does not hold for this request.`;
  const names = routes.map(({ name }) => name).filter((name) => mayAskFor(caller, name));
  const [nearest] = names.toSorted((a, b) => likeness(model, b) - likeness(model, a));
  return nearest === undefined ? 'Add a route for it.' : `The nearest route is ${nearest}.`;
}

/** The error for a model that nothing here serves. */
export function noRouteFor(turn: Turn, model: string): GatewayError {
  return new GatewayError(404, `The gateway has no route for the model ${model}. ${hintFor(model, turn)}`);
}
