import type { ModelPattern } from '../spec/caller.ts';

/** Claude Code marks a model's 1M window with this suffix. It is never part of an id. */
export function withoutWindowSuffix(id: string): string {
  return id.replace(/\[1m\]$/i, '');
}

export function isExactId(pattern: ModelPattern): pattern is string {
  return typeof pattern === 'string' && !/[*?]/.test(pattern);
}

function toRegExp(pattern: ModelPattern): RegExp {
  // A global or sticky RegExp would remember where its last match ended.
  if (typeof pattern !== 'string') return new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ''));
  const escaped = withoutWindowSuffix(pattern).replace(/[.+^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`);
}

/** A test of model ids. No patterns at all match every id. */
export function modelMatcher(patterns?: ModelPattern | readonly ModelPattern[]): (id: string) => boolean {
  if (patterns === undefined) return () => true;
  const expressions = [patterns].flat().map(toRegExp);
  return (id) => {
    const bare = withoutWindowSuffix(id);
    return expressions.some((expression) => expression.test(bare));
  };
}
