import { ledger, type UsageQuery, type UsageReport, type UsageRow, usageCsv } from '@turnout/ledger';
import { isRunning, usageAt } from './ask-gateway.ts';
import { ledgerOptionsOf, pricingOf } from '../preset/billing.ts';
import { printable } from '../preset/printable.ts';
import { clientTokenOf } from './client-token.ts';
import { type Flags, remoteUrlOf, settingsOf, urlOf } from './settings.ts';

interface UsageFlags extends Flags {
  by: string;
  from?: string;
  to?: string;
  json?: boolean;
  csv?: boolean;
  url?: string;
}

const KEYS = ['caller', 'model', 'day'] as const;
const COUNTS = ['calls', 'input', 'cacheRead', 'cacheWrite', 'output'] as const;

function tableOf({ currency, rows }: UsageReport): string {
  const [first] = rows;
  if (!first) return 'The ledger has no calls in this period.';
  const keys = KEYS.filter((key) => key in first);
  const figuresOf = (some: readonly UsageRow[]): string[] => {
    const sum = (column: (typeof COUNTS)[number] | 'cost' | 'estimated' | 'unpriced'): number =>
      some.reduce((total, row) => total + row[column], 0);
    return [
      ...COUNTS.map((column) => String(sum(column))),
      sum('cost').toFixed(4),
      sum('estimated').toFixed(4),
      String(sum('unpriced')),
    ];
  };
  const cells = [
    [...keys, ...COUNTS, `cost (${printable(currency)})`, 'estimated', 'unpriced'],
    ...rows.map((row) => [...keys.map((key) => printable(row[key] ?? '')), ...figuresOf([row])]),
    ...(rows.length > 1 ? [[...keys.map((_, at) => (at ? '' : 'total')), ...figuresOf(rows)]] : []),
  ];
  const widths = cells.reduce(
    (widest, line) => line.map((cell, at) => Math.max(cell.length, widest[at] ?? 0)),
    [] as number[],
  );
  const padded = (cell: string, at: number): string =>
    at < keys.length ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0);
  const note = rows.some((row) => row.unpriced > 0)
    ? ['The cost leaves out the unpriced calls. Give their models a price under prices.']
    : [];
  return [...cells.map((line) => line.map(padded).join('  ')), ...note].join('\n');
}

/** From the config's own database, which needs no running gateway. With no config, from the gateway. */
async function reportFor(flags: UsageFlags): Promise<UsageReport> {
  const { config, file, host, port } = await settingsOf(flags);
  const query = { by: flags.by, from: flags.from, to: flags.to };
  const remote = remoteUrlOf(flags.url);
  const url = remote ?? urlOf(host, port);
  if (remote !== undefined || (!file && (await isRunning(url)))) {
    return usageAt(url, clientTokenOf(config.auth)?.value, query);
  }
  const options = ledgerOptionsOf(config, pricingOf(config));
  if (!options) throw new Error(`There is no ledger. Add ledger: true to ${file ?? 'a config file'}.`);
  const source = ledger(options);
  return source.usage(query as UsageQuery).finally(() => source.close());
}

export async function usage(flags: UsageFlags): Promise<void> {
  const report = await reportFor(flags);
  if (flags.json) console.log(JSON.stringify(report));
  else if (flags.csv) {
    process.stdout.write(
      usageCsv(
        report,
        KEYS.filter((key) => flags.by.includes(key)),
      ),
    );
  } else console.log(tableOf(report));
}
