import type { Effort } from '../spec/messages.ts';

export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

/** The accepted level nearest to `wanted`. A tie goes to the lower one, unless that turns reasoning off. */
export function nearestEffort(wanted: Effort, accepted: readonly Effort[]): Effort | undefined {
  const distance = (level: Effort): number =>
    Math.abs(EFFORTS.indexOf(level) - EFFORTS.indexOf(wanted)) + (level === 'none' ? 0.5 : 0);
  return EFFORTS.filter((level) => accepted.includes(level)).sort((a, b) => distance(a) - distance(b))[0];
}
