import type { TargetReport } from '../../report/types.ts';
import { chip, flagged, h, small } from './dom.ts';
import { FAULTS } from './faults.ts';
import { ago, duration, short } from './format.ts';

const HEALTH: Record<TargetReport['health'], readonly [string, string]> = {
  no_key: ['No key', 'bad'],
  resting: ['Cooling down', 'warn'],
  failing: ['Failing', 'bad'],
  healthy: ['Healthy', 'good'],
  unused: ['No answer yet', ''],
};
const SCOPES = { everyone: 'Turns', credential: "One key's turns", conversation: "One conversation's turns" };

function factsOf(model: TargetReport['discovered'][number]): string {
  const { contextWindow, maxOutputTokens, vision, efforts } = model;
  const facts = [
    contextWindow && `a window of ${short(contextWindow)} tokens`,
    maxOutputTokens && `answers of up to ${short(maxOutputTokens)}`,
    vision !== undefined && (vision ? 'reads images' : 'reads no images'),
    efforts && (efforts.length > 0 ? `effort ${efforts.join(', ')}` : 'no effort setting'),
  ];
  return facts.filter(Boolean).join('; ');
}

/** What has happened to a target and what the gateway has learnt of it, a sentence each. */
function newsOf(target: TargetReport, now: number): string[] {
  const { keySource, health, answeredAt, failure, rests, learnt, discovered } = target;
  const history = [
    keySource && `Its key comes from ${keySource}${health === 'no_key' ? ', which is not set' : ''}.`,
    answeredAt && `Last answered ${ago(now - answeredAt)}.`,
    failure && `Last failed ${ago(now - failure.at)}: ${FAULTS[failure.fault][0]}.`,
  ];
  return [
    history.filter(Boolean).join(' '),
    ...rests.map(
      ({ scope, model, until }) =>
        `${SCOPES[scope]} for ${model} try other targets first, for another ${duration(Math.max(until - now, 0))}.`,
    ),
    ...learnt.map(
      ({ model, setting, byTrial, scope }) =>
        `Learnt ${byTrial ? 'by trial' : 'from a refusal'}, for ${scope === 'conversation' ? 'some conversations' : 'everyone'}: ${model} needs "${setting}".`,
    ),
    ...discovered.filter(factsOf).map((facts) => `The host says of ${facts.model}: ${factsOf(facts)}.`),
  ];
}

export function targetItem(target: TargetReport, now: number): HTMLElement {
  const { route, conditional, fallback, model, host, provider, health } = target;
  const [label, tone] = HEALTH[health];
  const models = route === 'passthrough' ? "Claude's own models (passthrough)" : route;
  const role = `${fallback ? 'is a fallback for' : 'serves'} ${models}${conditional ? ' (by a rule)' : ''}`;
  const where = [
    role,
    model && model !== route && `as ${model}`,
    `through ${provider}`,
    host && `at ${host}`,
  ];
  const news = newsOf(target, now).map((line) => small(line));
  return flagged(
    chip(tone, label),
    h('strong', {}, target.target),
    ` ${where.filter(Boolean).join(' ')}`,
    ...news,
  );
}

/** What needs attention in a target: the cause of its failure, and the cure. */
export function targetTrouble({ target, health, failure }: TargetReport, now: number): HTMLElement[] {
  if (!failure || health === 'healthy') return [];
  const [label, tone] = HEALTH[health];
  const [what, cure] = FAULTS[failure.fault];
  const which = failure.of === 1 ? 'Its one call' : `${failure.count} of its last ${failure.of} calls`;
  const detail = small(`${which} failed, ${ago(now - failure.at)} (status ${failure.status}). ${cure}`);
  return [flagged(chip(tone, label), 'The target ', h('strong', {}, target), `: ${what}.`, detail)];
}
