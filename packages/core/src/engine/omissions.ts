import type { ExchangeEvent, Omitted } from '../spec/reports.ts';

/** Who left something out: a middleware, the engine by the model's facts, or the provider. */
export type Source = 'middleware' | 'facts' | 'provider';

/** Adds up what one attempt's model did not get. */
export class Omissions {
  #reports: { source: Source; omitted: Omitted }[] = [];

  /** Nothing when the model got everything. */
  get total(): Omitted | undefined {
    const counts = this.#reports
      .flatMap(({ omitted }) => Object.entries(omitted))
      .filter(([, count]) => count > 0);
    const total: Omitted = {};
    for (const [kind, count] of counts) total[kind] = (total[kind] ?? 0) + count;
    return counts.length > 0 ? total : undefined;
  }

  note(source: Source, event: ExchangeEvent): void {
    // After a remedy the provider makes its request anew, and reports again.
    if (event.type === 'remedy') this.forget('provider');
    if (event.type === 'omitted') this.#reports.push({ source, omitted: event.omitted });
  }

  forget(...sources: Source[]): void {
    this.#reports = this.#reports.filter(({ source }) => !sources.includes(source));
  }
}
