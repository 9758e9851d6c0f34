import type { Caller, TargetStatus } from '@turnout/core';
import { mayAskFor, modelMatcher } from '@turnout/core/internal';
import { nameOf } from '../names.ts';
import { addressOf, type Outcome, type Outcomes } from '../outcomes.ts';
import type { TargetReport } from './types.ts';

/** A glob lets clients invent model ids, so each list is cut. */
const MAX_LISTED = 32;
/** Ids to try on a route's glob, for the empty page's command. */
const WELL_KNOWN = ['claude-sonnet-4-5', 'gpt-5.6-sol'];

type Known = Partial<TargetStatus> & Pick<TargetStatus, 'route'>;

const listed = <T extends { model: string }>(items: readonly T[]): T[] =>
  items.slice(-MAX_LISTED).map((item) => ({ ...item, model: nameOf(item.model) ?? '' }));

/** A target is failing when its last call failed, or half of its last ones did. */
function healthOf({ credential, rests = [] }: Known, ended: readonly Outcome[]): TargetReport['health'] {
  const failed = ended.filter(({ fault }) => fault).length;
  if (credential?.set === false && failed === ended.length) return 'no_key';
  if (rests.length > 0) return 'resting';
  if (ended.length === 0) return 'unused';
  return ended.at(-1)?.fault || (failed > 1 && failed >= ended.length / 2) ? 'failing' : 'healthy';
}

/** What the page may know of a target. Of its URL that is only the host, since any other part can hold a secret. */
function targetReport(status: Known, outcomes: readonly Outcome[]): TargetReport {
  const { route, conditional = false, fallback = false, target = '', provider = '', model } = status;
  // Where the client chooses the model, an unknown one is the client's slip.
  const ended = outcomes.filter(({ fault }) => fault !== 'no_model' || model !== undefined);
  const failed = ended.filter(({ fault }) => fault);
  const last = failed.at(-1);
  return {
    route,
    conditional,
    fallback,
    target,
    provider,
    model,
    host: URL.parse(status.url ?? '')?.host,
    health: healthOf(status, ended),
    keySource: status.credential?.source,
    answeredAt: ended.findLast(({ fault }) => !fault)?.at,
    failure: last?.fault && { ...last, fault: last.fault, count: failed.length, of: ended.length },
    rests: listed(status.rests ?? []),
    learnt: listed(status.learnt ?? []).map(({ conversations: _ids, ...lesson }) => lesson),
    discovered: listed(
      Object.entries(status.discovered ?? {}).map(([id, facts]) => ({ ...facts, model: id })),
    ),
  };
}

/** The routes' targets, and then the default passthrough once it has been used. */
export function targetReports(statuses: readonly TargetStatus[], outcomes: Outcomes): TargetReport[] {
  const all: Known[] = [...statuses, ...(outcomes.passthrough ? [outcomes.passthrough] : [])];
  const addresses = all.map(addressOf);
  return all.map((status, at) => {
    // Members of a pool may share a name and a host. Then the gateway's own record says which of them was refused.
    const hasTwin = addresses.some((address, other) => other !== at && address === addresses[at]);
    const isOwn = ({ fault, status: code }: Outcome): boolean =>
      !fault || fault === 'broke_off' ? status.answeredAt !== undefined : status.failure?.status === code;
    return targetReport(
      status,
      outcomes.of(status).filter((outcome) => !hasTwin || isOwn(outcome)),
    );
  });
}

/** A model that the caller can ask for, from the first route that has its key. A glob with no known id gives a blank. */
export function firstModelOf(
  statuses: readonly TargetStatus[],
  caller: Caller | undefined,
): string | undefined {
  const usable = statuses.filter(({ route, conditional }) => !conditional && !route.startsWith('/'));
  const ids = usable
    .toSorted((a, b) => Number(a.credential?.set === false) - Number(b.credential?.set === false))
    .map(
      ({ route, discovered }) =>
        [...Object.keys(discovered), ...WELL_KNOWN].find(modelMatcher(route)) ??
        route.replaceAll('*', 'MODEL'),
    );
  return ids.find((id) => mayAskFor(caller, id));
}
