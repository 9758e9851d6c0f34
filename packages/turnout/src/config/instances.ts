import { isDeepStrictEqual } from 'node:util';
import { isRecord } from '@turnout/core/kit';

/** A copy of the maps and lists in a value, since an app may edit its config in place. All else is shared. */
function snapshot<T>(value: T): T {
  if (Array.isArray(value)) return value.map(snapshot) as T;
  const isPlain = isRecord(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) === null;
  if (!isPlain) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, snapshot(inner)])) as T;
}

type Made = Map<string, { recipe: unknown; instance: unknown }>;

/**
 * What one reading of a config has made, such as its providers. The next reading takes over each instance whose
 * recipe is the same, and with it all that the instance has learnt.
 */
export class Instances {
  readonly #made: Made = new Map();
  readonly #earlier: Made | undefined;

  constructor(earlier?: Instances) {
    this.#earlier = earlier && earlier.#made;
  }

  /** The instance for one place in the config. `make` is called only when the recipe is new. */
  get<T>(place: string, recipe: unknown, make: () => T): T {
    const copy = snapshot(recipe);
    const kept = this.#earlier?.get(place);
    const made = kept && isDeepStrictEqual(kept.recipe, copy) ? kept : { recipe: copy, instance: make() };
    this.#made.set(place, made);
    return made.instance as T;
  }
}
