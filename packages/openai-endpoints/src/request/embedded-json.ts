import { GatewayError } from '@turnout/core';
import { JsonScanner, LIMITS, lenient } from '@turnout/core/kit';

/** Parses the JSON that a body holds inside strings. The body's own check sees none of it, so the limits are kept here. */
export class EmbeddedJson {
  #values = 0;

  /** The value, or nothing when the text is not JSON. */
  parse(text: string): unknown {
    const { values, deepest } = new JsonScanner().push(text);
    this.#values += values;
    if (deepest > LIMITS.nesting) {
      throw new GatewayError(400, `The request body is nested more than ${LIMITS.nesting} levels deep.`);
    }
    if (this.#values > LIMITS.values) {
      throw new GatewayError(413, `The request body holds more than ${LIMITS.values} JSON values.`);
    }
    return lenient.json(text);
  }
}
