import { excess } from '../cost.ts';
import { duration, money, plural, short } from '../page/browser/format.ts';
import type { Advice, Tip } from '../report/types.ts';
import type { Cost } from '../types.ts';
import { COMMANDS, isExpired, type Situation, WORTH_COMPACTING } from './situation.ts';

/** Costs are compared in money where the model has a price, and else in uncached tokens. */
const sizeOf = ({ money: amount, units }: Cost): number => amount ?? units;

function amountOf(cost: Cost, currency: string): string {
  return cost.money === undefined
    ? `the price of ${short(cost.units)} uncached tokens`
    : money(cost.money, currency);
}

/** Renewing pays for as long as the renewals together cost less than coming back to a cold cache. */
function keepWarm({ forecast: { warm, cold, renewal }, cache, currency }: Situation): Tip[] {
  if (!warm || !cache || cache.guessed) return [];
  const penalty = excess(cold, warm);
  const renewals = Math.ceil(sizeOf(penalty) / sizeOf(renewal)) - 1;
  if (!(renewals >= 1 && Number.isFinite(renewals))) return [];
  const detail =
    `A one-word message within every ${duration(cache.lifeMs)} keeps the cache, for about ${amountOf(renewal, currency)} each. ` +
    `Losing it costs ${amountOf(penalty, currency)}, so that pays for a break of up to ` +
    `${duration((renewals + 1) * cache.lifeMs)}. Before a longer one, compact.`;
  return [{ topic: 'keep_warm', title: 'Taking a break?', detail }];
}

/** Ways to save. While turns fail or miss, figures that assume a working cache would mislead. */
export function tipsOf(situation: Situation, { action, reason }: Advice): Tip[] {
  const { forecast, historyTokens, currency, latest } = situation;
  const isSound = (action === 'go_on' && reason !== 'replaced') || reason === 'full' || reason === 'cold';
  const canSave = latest.kind === 'main' && historyTokens >= WORTH_COMPACTING && sizeOf(forecast.history) > 0;
  if (!isSound || !canSave) return [];
  const commands = COMMANDS[latest.client];
  const amount = (cost: Cost): string => amountOf(cost, currency);
  const clear: Tip = {
    topic: 'clear',
    title: 'Starting a new task?',
    detail: `${commands.clear} The ${short(historyTokens)} tokens of history add ${amount(forecast.history)} to every turn.`,
  };
  if (isExpired(situation) || sizeOf(forecast.saving) <= 0) return [clear];
  const turns = Math.ceil(sizeOf(forecast.compaction) / sizeOf(forecast.saving));
  const compact: Tip = {
    topic: 'compact',
    title: 'Finished a long task?',
    detail: `${commands.compact} It costs about ${amount(forecast.compaction)} now, and pays for itself in ${plural(turns, 'turn')}.`,
  };
  if (!forecast.warm) return [clear, compact];
  const account: Tip = {
    topic: 'account',
    title: 'Changing account or model?',
    detail: `Compact first. The cache does not move with you, and filling a new one costs ${amount(excess(forecast.cold, forecast.warm))}.`,
  };
  return [clear, compact, account, ...keepWarm(situation)];
}
