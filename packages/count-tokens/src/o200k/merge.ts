import { NO_RANK, rankOf, rankOfPair } from './vocabulary.ts';

const POSITION_BITS = 12;
/** No word of any script is this long. Longer pieces are cut, which may change their count by 1 per cut. */
export const LONGEST_PIECE = 1 << POSITION_BITS;
const NO_MERGE = NO_RANK << POSITION_BITS;

// The parts of a piece are a linked list, by the position of their first byte.
const next = new Int32Array(LONGEST_PIECE + 1);
const previous = new Int32Array(LONGEST_PIECE + 1);
/** A tournament tree. A leaf holds the rank of a merge above its position, so the root is the next merge. */
const tree = new Int32Array(2 * LONGEST_PIECE);

/** `Math.min` with no branch, which here would be mispredicted half of the time. */
function least(a: number, b: number): number {
  const difference = (a - b) | 0;
  return (b + (difference & (difference >> 31))) | 0;
}

function setLeaf(node: number, value: number): void {
  tree[node] = value;
  for (; node > 1; node >>= 1) {
    value = least(value, tree[node ^ 1]!);
    if (tree[node >> 1] === value) return;
    tree[node >> 1] = value;
  }
}

/** The number of tokens that byte-pair merging leaves of a piece, in O(n log n). */
export function countMerged(bytes: Uint8Array, start: number, end: number): number {
  const length = end - start;
  for (let at = 0; at < length; at++) {
    next[at] = at + 1;
    previous[at] = at - 1;
    const rank = at + 1 < length ? rankOfPair(bytes[start + at]!, bytes[start + at + 1]!) : NO_RANK;
    tree[length + at] = (rank << POSITION_BITS) | at;
  }
  for (let node = length - 1; node > 0; node--) tree[node] = least(tree[2 * node]!, tree[2 * node + 1]!);

  let parts = length;
  for (; tree[1]! < NO_MERGE; parts--) {
    const left = tree[1]! & (LONGEST_PIECE - 1);
    const right = next[left]!;
    const before = previous[left]!;
    const after = next[right]!;
    next[left] = after;
    previous[after] = left;
    setLeaf(length + right, NO_MERGE);
    if (before >= 0) {
      setLeaf(length + before, (rankOf(bytes, start + before, start + after) << POSITION_BITS) | before);
    }
    const rank = after < length ? rankOf(bytes, start + left, start + next[after]!) : NO_RANK;
    setLeaf(length + left, (rank << POSITION_BITS) | left);
  }
  return parts;
}
