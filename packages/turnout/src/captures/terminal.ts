/** A text with its control characters spelt out, so that it cannot steer a terminal. Line ends and tabs stay. */
export function inert(text: string): string {
  const escaped = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return text.replace(/[^\P{C}\n\t]|[\p{Zl}\p{Zp}]/gu, escaped);
}
