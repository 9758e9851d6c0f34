import type { MockOptions, MockScript } from './types.ts';

/** Checks an options object against the `typeof` of each key. */
export function checkKinds(owner: string, options: object, kinds: Record<string, string>): void {
  for (const [key, value] of Object.entries(options)) {
    if (!Object.hasOwn(kinds, key)) {
      throw new TypeError(`${owner}: ${key}: unknown key; the keys are ${Object.keys(kinds).join(', ')}`);
    }
    if (value !== undefined && typeof value !== kinds[key]) {
      throw new TypeError(`${owner}: ${key}: expected ${kinds[key]}, not ${typeof value}`);
    }
  }
}

export function checkMockOptions(script: MockScript, options: MockOptions): void {
  if (typeof script !== 'function' && !Array.isArray(script)) {
    throw new TypeError('mockUpstream: the script must be a list of replies or a function');
  }
  checkKinds('mockUpstream', options, {
    contextWindow: 'number',
    count: 'function',
    record: 'boolean',
    strict: 'boolean',
  });
}
