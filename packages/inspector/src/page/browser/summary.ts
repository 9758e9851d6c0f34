import type { ThreadReport, Tip } from '../../report/types.ts';
import { turnOfMessage } from './causes.ts';
import { bar, byId, h, row, show, showTile, small } from './dom.ts';
import { clock, money, percent, plural, short } from './format.ts';
import { estimate } from './parts.ts';

export function showCountdown(thread: ThreadReport, now: number): void {
  const { cacheExpiresAt: expiry, cacheLifeGuessed: guessed } = thread;
  const guess = 'A guess for this provider';
  if (expiry === undefined) showTile('countdown', '–', 'No cache is reported');
  else if (expiry > now) showTile('countdown', clock(expiry - now), guessed ? guess : 'Each turn renews it');
  else if (guessed) showTile('countdown', 'Expired?', guess);
  else showTile('countdown', 'Expired', 'The next turn fills it again', 'warn');
}

const worded = ({ title, detail }: Omit<Tip, 'topic'>) => [
  h('strong', {}, title),
  ' ',
  h('span', {}, detail),
];

export function showAdvice({ advice, warnings = [], tips = [] }: ThreadReport): void {
  show('advice', ...worded(advice));
  byId('advice').dataset.tone = advice.tone;
  show('warnings', ...warnings.map((one) => h('li', { 'data-tone': one.tone }, ...worded(one))));
  show('tips', ...tips.map((tip) => h('li', {}, ...worded(tip))));
  byId('tips-card').hidden = tips.length === 0;
}

function showNextTurn({ nextTurn: { expected }, advice }: ThreadReport, currency: string): void {
  if (advice.reason === 'replaced') showTile('next', '–', 'This thread has ended');
  else if (['failing', 'overflow'].includes(advice.reason)) showTile('next', '–', 'Turns are failing');
  else if (expected.money === undefined) showTile('next', 'No price', 'Add the model to "prices"');
  else showTile('next', `≈${money(expected.money, currency)}`, 'From the recent turns');
}

export function showTiles(thread: ThreadReport, currency: string): void {
  const { contextTokens, contextWindow, totals } = thread;
  const fill =
    contextWindow && `${percent(contextTokens / contextWindow)} of the ${short(contextWindow)} window`;
  const input = totals.input + totals.cacheRead + totals.cacheWrite;
  const misses = `${plural(totals.misses, 'miss', 'misses')} in ${plural(totals.turns, 'turn')}`;
  const unseen = thread.cacheExpiresAt === undefined && totals.misses === 0 && totals.cacheRead === 0;
  showNextTurn(thread, currency);
  const isCounted = thread.turns?.some(({ usage, estimated }) => usage && !estimated);
  showTile(
    'context',
    `${isCounted ? '' : '≈'}${short(contextTokens)} tokens`,
    fill || 'The window is unknown',
  );
  if (unseen) showTile('hits', '–', 'No cache is reported');
  else showTile('hits', (totals.estimated > 0 ? '≈' : '') + percent(totals.cacheRead / (input || 1)), misses);
}

export function showLargest({ largestToolResults: results = [], turns = [] }: ThreadReport): void {
  const most = results[0]?.tokens || 1;
  const rows = results.map(({ tool, tokens, message }) =>
    row([tool], bar(tokens / most), small(turnOfMessage(turns, turns.length - 1, message)), estimate(tokens)),
  );
  show('largest', ...rows);
  byId('largest-card').hidden = rows.length === 0;
}
