import type { ReloadReport, Report, TargetReport } from '../../report/types.ts';
import { load } from './api.ts';
import { budgetTroubles } from './days.ts';
import { byId, chip, flagged, h, link, show, small } from './dom.ts';
import { ago, listed, moment, plural } from './format.ts';
import { lastLedger } from './ledger.ts';
import { alertOf, nameOf, titleOf, updatedAt } from './list.ts';
import { showWasted } from './spending.ts';
import { showStart } from './start.ts';
import { targetItem, targetTrouble } from './targets.ts';
import { weigh } from './waste.ts';

/** Trouble that was last seen this long ago needs nobody's attention. */
const ABANDONED_MS = 60 * 60_000;
/** The rest are folded away, so that an outage does not push the spending off the screen. */
const MOST_CONVERSATIONS = 5;

let gateway: { targets: TargetReport[]; reload?: ReloadReport } | undefined;

/** Red advice comes first, and then the most money wasted. */
function conversationTroubles({ conversations, now }: Report): HTMLElement[] {
  return conversations
    .filter((conversation) => now - updatedAt(conversation) < ABANDONED_MS)
    .flatMap((conversation) => {
      const alert = alertOf(conversation);
      return alert ? [{ conversation, ...alert }] : [];
    })
    .sort(
      (a, b) =>
        Number(b.thread.advice.tone === 'bad') - Number(a.thread.advice.tone === 'bad') ||
        b.conversation.spending.wasted.cost - a.conversation.spending.wasted.cost,
    )
    .map(({ conversation, thread, chip: label }) => {
      const where = `${titleOf(conversation)} · ${nameOf(conversation)} · ${ago(now - thread.updatedAt)}`;
      return flagged(label, link(thread.id, thread.advice.title), small(where));
    });
}

function reloadTroubles({ at, error, needsRestart }: ReloadReport): HTMLElement[] {
  const refused = `The reload at ${moment(at)} was refused, so the config before it is still in use.`;
  const waiting = `These changes need a restart: ${listed(needsRestart)}.`;
  return [
    ...(error === undefined ? [] : [flagged(chip('bad', 'Config'), refused, small(error))]),
    ...(needsRestart.length > 0 ? [flagged(chip('warn', 'Config'), waiting)] : []),
  ];
}

function showGateway(report: Report): void {
  const { now, startedAt, viewer } = report;
  const { targets = [], reload } = gateway ?? {};
  const conversations = conversationTroubles(report);
  const more = conversations.slice(MOST_CONVERSATIONS);
  const troubles = [
    ...(reload ? reloadTroubles(reload) : []),
    ...targets
      .filter(({ failure }) => failure && now - failure.at < ABANDONED_MS)
      .flatMap((target) => targetTrouble(target, now)),
    ...(lastLedger ? budgetTroubles(lastLedger) : []),
    ...conversations.slice(0, MOST_CONVERSATIONS),
  ];
  // A page that cannot read the targets, or that shows much waste below, gives no green light.
  const isCalm = (gateway !== undefined || !viewer.targets) && !weigh(report.spending).tone;
  const calm = h('li', { class: `calm ${isCalm ? 'good' : ''}` }, 'Nothing is known to be going wrong now.');
  show('attention', ...(troubles.length > 0 ? troubles : [calm]));
  show('more-attention', ...more);
  show('more-title', plural(more.length, 'more conversation'));
  byId('more').hidden = more.length === 0;
  show('targets', ...targets.map((target) => targetItem(target, now)));
  byId('targets-card').hidden = targets.length === 0;
  const reloaded = reload && !reload.error ? ` Its config was reloaded ${moment(reload.at)}.` : '';
  show('since', `The gateway started ${moment(startedAt)}.${reloaded}`);
}

/** `restarted` says that this page was open before the gateway last started. */
export async function showOverview(report: Report, restarted: boolean): Promise<void> {
  const { spending, currency, viewer, conversations } = report;
  // A caller whose conversations were pushed out by others' still has its totals.
  const isEmpty = conversations.length === 0 && spending.calls === 0;
  byId('restarted').hidden = !restarted;
  byId('empty').hidden = !isEmpty;
  byId('totals').hidden = isEmpty && !viewer.ledger;
  show(
    'empty-title',
    restarted || viewer.ledger ? 'No conversations since the gateway started' : 'No conversations yet',
  );
  showStart(report);
  showWasted('total-', spending, currency, true);
  showGateway(report);
  if (!viewer.targets) return;
  gateway = await load<typeof gateway>('targets').catch(() => undefined);
  showGateway(report);
}
