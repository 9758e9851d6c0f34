/** Checks an options object against the `typeof` of each key. */
export function checkKinds(owner: string, options: object, kinds: Record<string, string>): void {
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(kinds, key)) {
      throw new TypeError(`${owner}: ${key}: unknown key; the keys are ${Object.keys(kinds).join(', ')}`);
    }
    const kind = Array.isArray(value) ? 'array' : typeof value;
    if (value !== undefined && kind !== kinds[key]) {
      throw new TypeError(`${owner}: ${key}: expected ${kinds[key]}, not ${kind}`);
    }
  }
}
