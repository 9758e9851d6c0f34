import type { Part } from '@turnout/core';
import { chargesOf } from '@turnout/core/kit';

/** Tells of a special service tier as soon as a reply names it, so that a call which ends early is billed in it. */
export function tierParts(tier: unknown): Part[] {
  const usage = chargesOf({}, tier);
  return usage.service_tier ? [{ type: 'start', usage }] : [];
}
