/** A whole number in a refusal, with the words around it. */
export interface Numeral {
  value: number;
  before: string;
  after: string;
}

/** The whole numbers in a text, but not those inside an id, a path or a fraction. */
export function numbersIn(text: string): Numeral[] {
  // The ends of a range, such as [1,512] or 1-512, are two numbers.
  const spaced = text.replace(/([[( ]\d)(?:-|\.\.=?)(?=\d)|([[(]\d),/g, '$1$2, ');
  const numbers = spaced.matchAll(/(?<![\w.,/-])(\d{1,3}(?:,\d{3})+|\d{1,10})(?![\w/-]|\.(?!0\b)\w)/g);
  return Array.from(numbers, ({ 0: digits, index }) => ({
    value: Number(digits.replaceAll(',', '')),
    before: spaced.slice(Math.max(0, index - 40), index),
    after: spaced.slice(index + digits.length, index + digits.length + 20),
  }));
}
