/** The names in an `anthropic-beta` header. */
export function betasIn(header = ''): string[] {
  return header.split(',').flatMap((beta) => beta.trim() || []);
}
