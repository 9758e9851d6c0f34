import { type ModelFacts, type Route, type TargetStatus, textOf } from '@turnout/core';
import { modelMatcher } from '@turnout/core/internal';
import { redact } from '@turnout/core/kit';
import { tooSmall } from '../claude-code/windows.ts';
import { routesOf } from '../config/routes.ts';
import { isExactId, routingOf, splitByTarget } from '../config/targets.ts';
import type { TurnoutConfig } from '../config/types.ts';
import { printable } from '../preset/printable.ts';
import { describeTarget, routesNote } from './describe.ts';
import { type Failure, type Findings, madeCall, type Outcome, probe } from './probe.ts';
import { commandName } from './shell.ts';

function failure({ status, error }: Failure): string {
  return ['FAILED:', status, printable(redact(error).slice(0, 500))].filter(Boolean).join(' ');
}

/** The next step after a failure, since a host's own message seldom names one in Turnout's terms. */
function cureOf({ status, error }: Failure, { model = '', credential }: TargetStatus): string | undefined {
  if (error.includes('ECONNREFUSED')) {
    return "Nothing listens at that address. Start the model's server, or correct the provider's baseUrl.";
  }
  if (credential?.set === false) {
    return `Give the provider its key: ${credential.source} is not set. A .env file beside the config may hold variables.`;
  }
  if (status === 401 || status === 403) {
    return credential
      ? `The host refuses the key in ${credential.source}. Check that key, and that it may use this model.`
      : "The host wants a key. Name its variable in the provider's apiKeyEnv.";
  }
  if (status !== 404) return undefined;
  return `Check that the host has ${printable(model)}, and that the baseUrl is right. If the host spells the id differently, state that as the route's upstreamModel.`;
}

function textResult(outcome: Outcome): string {
  if ('error' in outcome) return failure(outcome);
  const { reply, ms } = outcome;
  const silent = textOf(reply.content) ? '' : `, but the reply had no text (${reply.stop_reason})`;
  return `works (${(ms / 1000).toFixed(1)} s)${silent}`;
}

function callResult(outcome: Outcome): string {
  if ('error' in outcome) return failure(outcome);
  if (madeCall(outcome.reply)) return 'works';
  return `NOT MADE: the model answered with no call (${outcome.reply.stop_reason}). Claude Code needs tool calls.`;
}

function asSettings(facts: ModelFacts = {}): string {
  return Object.entries(facts)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ');
}

function windowAdvice({
  facts: { contextWindow },
  model = '',
  discovered,
  passthrough,
}: TargetStatus): string | undefined {
  if (passthrough) return undefined;
  if (contextWindow === undefined) return 'The window is unknown. State contextWindow on the route.';
  const real = discovered[model]?.contextWindow ?? contextWindow;
  if (real < contextWindow) {
    return `The host has a window of ${real}, but ${contextWindow} is stated. Remove contextWindow.`;
  }
  return tooSmall(contextWindow);
}

function report({ text, call, repairs, status }: Findings): string[] {
  const { model = '', learnt = [], discovered } = status;
  const lessons = learnt.filter((lesson) => lesson.model === model);
  const rows: [string, string | undefined][] = [
    ['text', textResult(text)],
    ['tool call', call && callResult(call)],
    ['host says', asSettings(discovered[model])],
    ['repaired', repairs.join(', ')],
    ...lessons.map(({ remedy, setting }): [string, string] => [
      'learnt',
      `${remedy}. To save a refused call, state ${setting}`,
    ]),
    ['advice', 'error' in text ? cureOf(text, status) : windowAdvice(status)],
  ];
  return rows.flatMap(([label, value]) => (value ? [`  ${label.padEnd(9)}  ${value}`] : []));
}

/** The ids to ask a target for. A glob with no `upstreamModel` leaves the id to the client, so the user must name one. */
function idsFor({ model, upstreamModel }: Route, named: readonly string[]): string[] {
  if (named.length > 0) return named.filter(modelMatcher(model));
  const id = isExactId(model) ? model : upstreamModel;
  return id === undefined ? [] : [id];
}

/** Tries each target, each member of a pool and each fallback by itself. With `named`, only those of these ids. */
export async function checkLive(config: TurnoutConfig, named: readonly string[]): Promise<void> {
  const targets = routesOf(config).flatMap((route) => splitByTarget(route).flat());
  const statuses = await routingOf(config).targets();
  const stray = named.find((id) => !targets.some((target) => idsFor(target, [id]).length));
  if (stray !== undefined) throw new Error(`No route matches ${stray}. ${routesNote(config)}`);

  let failed = 0;
  for (const [at, target] of targets.entries()) {
    const ids = idsFor(target, named);
    if (ids.length === 0 && named.length > 0) continue;
    const status = statuses[at] as TargetStatus;
    console.log(`\n${target.model} on ${status.target}: ${describeTarget(target, status)}`);
    if (status.passthrough && !status.credential) {
      console.log("  Not tried: it needs a caller's own credential.");
      continue;
    }
    if (ids.length === 0) {
      console.log(`  Not tried: name a model that matches, as in ${commandName()} check --live MODEL`);
    }
    for (const model of ids) {
      if (named.length > 1) console.log(`  ${model}:`);
      const findings = await probe(config, { ...target, model });
      console.log(report(findings).join('\n'));
      if (!findings.call || 'error' in findings.call) failed += 1;
    }
  }
  if (failed > 0) throw new Error(`${failed} ${failed === 1 ? 'target' : 'targets'} failed.`);
}
