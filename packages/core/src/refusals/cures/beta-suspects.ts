/**
 * The betas that Bedrock and Vertex are known to accept, without their dates. The list only orders the search, so a
 * stale entry costs extra calls and never a feature.
 */
const WIDELY_TAKEN =
  /^(context-management|context-1m|compact|effort|interleaved-thinking|fine-grained-tool-streaming|tool-search-tool|computer-use)-\d/;
/** Enough for every set of five betas. Each refused call is free, but uploads the prompt. */
const MOST_SETS = 26;

export const doubtedBetas = (betas: readonly string[]): string[] =>
  betas.filter((beta) => !WIDELY_TAKEN.test(beta));

function* setsOf(betas: readonly string[], size: number): Generator<string[]> {
  if (size === 0) return yield [];
  for (const [at, beta] of betas.entries()) {
    for (const rest of setsOf(betas.slice(at + 1), size - 1)) yield [beta, ...rest];
  }
}

/**
 * The sets of betas to leave out, one after another, for a host that refuses some and names none. A call that it
 * takes ends the search, so the smaller sets come first.
 */
export function betaSuspects(betas: readonly string[]): string[][] {
  const doubted = doubtedBetas(betas);
  const others = betas.filter((beta) => WIDELY_TAKEN.test(beta));
  const sets: string[][] = [];
  for (let size = 2; size <= doubted.length && sets.length < MOST_SETS; size++) {
    for (const set of setsOf(doubted, size)) if (sets.push(set) === MOST_SETS) break;
  }
  return [
    ...[...doubted, ...others].map((beta) => [beta]),
    ...sets,
    doubted,
    ...others.map((beta) => [...doubted, beta]),
    [...betas],
  ];
}
