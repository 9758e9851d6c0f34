import { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import express, { type Request } from 'express';
import { isExactId } from '../helpers/model-pattern.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import type { RouteExplanation, RouteQuestion, TargetStatus } from '../spec/routes.ts';
import { messageOf } from '../spec/values.ts';
import { allDiscovered, discover } from './discovery.ts';
import { factsOf } from './facts.ts';
import { admitRequest } from './permissions.ts';
import { type Route, routeFor } from './route.ts';

export interface TargetsOptions {
  /** Only the targets of the routes that match this id, with their facts for it. */
  model?: string;
  /** Whether to ask the hosts about their models first. Default: false, and no address is called. */
  discover?: boolean;
}

function statusOf(route: Route, routeIndex: number, options: TargetsOptions): Promise<TargetStatus>[] {
  const { model: pattern, when } = route.options;
  return route.targets.flat().map(async (target) => {
    const { provider, health } = target;
    const routedModel = options.model ?? (isExactId(pattern) ? pattern : '');
    const model = target.modelFor(routedModel);
    if (options.discover && model) await discover(provider, model);
    return {
      ...provider.describe?.(),
      routeIndex,
      route: route.name,
      conditional: when !== undefined,
      fallback: target.fallback,
      weight: target.weight,
      target: target.name,
      provider: provider.name,
      passthrough: target.relay !== undefined,
      model: model || undefined,
      facts: factsOf(target.options, model, routedModel),
      discovered: allDiscovered(provider),
      rests: health.cooldowns(),
      answeredAt: health.answeredAt,
      failure: health.failure,
    };
  });
}

export function targetsOf(routes: readonly Route[], options: TargetsOptions = {}): Promise<TargetStatus[]> {
  const { model } = options;
  return Promise.all(
    routes.flatMap((route, index) =>
      model === undefined || route.matches(model) ? statusOf(route, index, options) : [],
    ),
  );
}

/** A request that no client sent, for rules to read. */
function madeUpRequest(body: MessagesRequest, given: Record<string, string> = {}): Request {
  const headers = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name.toLowerCase(), value]),
  );
  const req = Object.assign(new IncomingMessage(new Socket()), {
    method: 'POST',
    url: '/v1/messages',
    headers,
    body,
  });
  return Object.setPrototypeOf(req, express().request) as Request;
}

export async function explain(routes: readonly Route[], question: RouteQuestion): Promise<RouteExplanation> {
  const { model, caller, subagent = false } = question;
  const request: MessagesRequest = {
    max_tokens: 1024,
    messages: [{ role: 'user', content: 'Hello.' }],
    ...question.request,
    model,
  };
  try {
    admitRequest(caller, request);
  } catch (error) {
    return { routes: [], targets: [], refusal: messageOf(error) };
  }
  const taken = await routeFor(routes, request, {
    req: madeUpRequest(request, question.headers),
    caller,
    subagent,
  });
  const asked = taken ? routes.slice(0, routes.indexOf(taken) + 1) : routes;
  return {
    routes: asked.map((route, routeIndex) => {
      const passedOver = route.matches(model) ? 'rule_failed' : 'other_model';
      return { route: route.name, routeIndex, verdict: route === taken ? 'taken' : passedOver };
    }),
    targets: taken ? await Promise.all(statusOf(taken, asked.length - 1, question)) : [],
  };
}
