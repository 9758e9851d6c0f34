import { isExactId } from '../helpers/model-pattern.ts';
import type { TargetStatus } from '../spec/routes.ts';
import { allDiscovered, discover } from './discovery.ts';
import { factsOf } from './facts.ts';
import type { Engine } from './job.ts';
import { type Line, upstreamModelOf, type Way } from './routes.ts';

export interface TargetsOptions {
  /** Only the targets of the routes that match this id, with their facts for it. */
  model?: string;
  /** Whether to ask the hosts about their models first. Default: false, and no address is called. */
  discover?: boolean;
}

async function statusOf(
  engine: Engine,
  line: Line,
  way: Way,
  options: TargetsOptions,
): Promise<TargetStatus> {
  const { route, name, fallback, answeredAt, failure } = way;
  const { provider } = route;
  const model = upstreamModelOf(route, options.model ?? (isExactId(route.model) ? route.model : ''));
  if (options.discover && model) await discover(provider, model);
  return {
    ...provider.describe?.(),
    routeIndex: engine.lines.indexOf(line),
    route: String(route.model),
    conditional: line.holds !== undefined,
    fallback,
    target: name,
    provider: provider.name,
    passthrough: way.relay !== undefined,
    model: model || undefined,
    facts: factsOf(route, model),
    discovered: allDiscovered(provider),
    rests: engine.rests.list(way),
    answeredAt,
    failure,
  };
}

export function targetsOf(engine: Engine, options: TargetsOptions = {}): Promise<TargetStatus[]> {
  const lines = engine.lines.filter((line) => options.model === undefined || line.matches(options.model));
  return Promise.all(
    lines.flatMap((line) => line.targets.flat().map((way) => statusOf(engine, line, way, options))),
  );
}
