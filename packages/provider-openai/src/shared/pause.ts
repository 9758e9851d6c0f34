const TURNS_PER_SLICE = 4096;

/** A very long history is translated in slices, so that other requests go on meanwhile. */
export function isTimeToPause(at: number, turns: number): boolean {
  return turns > TURNS_PER_SLICE && at % TURNS_PER_SLICE === 0;
}
