/** Anthropic's id of a model, with what Bedrock puts before and after it, or Vertex's `@` before the date. */
const SPELLING =
  /^(?<prefix>(?:arn:[^/]+\/)?(?:[a-z-]+\.)?anthropic\.)?(?<name>claude-[a-z]+(?:-preview|-\d{1,2}(?:-[1-9]\d?)?))(?:-0)?(?:(?<mark>[-@])(?<date>\d{8}))?(?<version>-v\d(?::\d+)?)?$/;

/** Up to Claude 4.5, the clouds know a model only with its date. */
const DATES = new Map([
  ['claude-opus-4', '20250514'],
  ['claude-opus-4-1', '20250805'],
  ['claude-opus-4-5', '20251101'],
  ['claude-sonnet-4', '20250514'],
  ['claude-sonnet-4-5', '20250929'],
  ['claude-haiku-4-5', '20251001'],
]);

export interface ClaudeId {
  /** Anthropic's id with no date, such as `claude-haiku-4-5`. */
  name: string;
  date: string | undefined;
  /** Whether the id was in Anthropic's own spelling. */
  isAnthropics: boolean;
}

/** Reads the id of a Claude model in any spelling. A deployment's own name gives nothing. */
export function claudeId(id: string): ClaudeId | undefined {
  const { prefix, name, mark, date, version } = SPELLING.exec(id)?.groups ?? {};
  if (!name) return undefined;
  return { name, date: date ?? DATES.get(name), isAnthropics: !prefix && !version && mark !== '@' };
}

/** Whether an id shows that its model is of this version or a later one. */
export function isAtLeast(id: string, major: number, minor: number): boolean {
  const [its = 0, itsMinor = 0] = claudeId(id)?.name.match(/\d+/g)?.map(Number) ?? [];
  return its > major || (its === major && itsMinor >= minor);
}
