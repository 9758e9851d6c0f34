import type { Effort } from '@turnout/core';
import { EFFORTS, withoutWindowSuffix } from '@turnout/core/internal';

const SUFFIX = /-(xhigh|high|medium|low)$/;

/** The accepted level nearest to `wanted`. A tie goes to the lower one, unless that turns reasoning off. */
export function fold(wanted: Effort, accepted: readonly Effort[]): Effort | undefined {
  const distance = (level: Effort): number =>
    Math.abs(EFFORTS.indexOf(level) - EFFORTS.indexOf(wanted)) + (level === 'none' ? 0.5 : 0);
  return EFFORTS.filter((level) => accepted.includes(level)).sort((a, b) => distance(a) - distance(b))[0];
}

/** The level that the end of a model id asks for. */
export function effortOfId(id: string): Effort | undefined {
  const bare = withoutWindowSuffix(id);
  return bare.endsWith('-spark') ? 'low' : (SUFFIX.exec(bare)?.[1] as Effort | undefined);
}

/** `-spark` stays, since it is part of a real id. */
export function withoutEffortSuffix(id: string): string {
  return id.replace(SUFFIX, '');
}
