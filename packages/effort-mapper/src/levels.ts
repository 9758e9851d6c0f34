import type { Effort } from '@turnout/core';
import { withoutWindowSuffix } from '@turnout/core/middleware';

const SUFFIX = /-(xhigh|high|medium|low)$/;

/** The level that the end of a model id asks for. */
export function effortOfId(id: string): Effort | undefined {
  const bare = withoutWindowSuffix(id);
  return bare.endsWith('-spark') ? 'low' : (SUFFIX.exec(bare)?.[1] as Effort | undefined);
}

/** `-spark` stays, since it is part of a real id. */
export function withoutEffortSuffix(id: string): string {
  return id.replace(SUFFIX, '');
}
