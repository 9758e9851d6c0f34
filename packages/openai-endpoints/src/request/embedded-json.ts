import { checkTotals } from '@turnout/core/internal';
import { JsonScanner, lenient } from '@turnout/core/kit';

/** Parses the JSON that a body holds inside strings. The body's own check sees none of it, so the limits are kept here. */
export class EmbeddedJson {
  #values = 0;

  /** The value, or nothing when the text is not JSON. */
  parse(text: string): unknown {
    const { values, deepest } = new JsonScanner().push(text);
    this.#values += values;
    checkTotals(deepest, this.#values);
    return lenient.json(text);
  }
}
