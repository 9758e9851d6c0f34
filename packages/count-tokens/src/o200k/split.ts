// Splits UTF-8 into the pieces of o200k_base's pattern, several times faster than the pattern does.
// A text ends with the byte END, which UTF-8 never uses and which belongs to no class.

export const END = 0xff;

/** May stand in the first part of a word, and in its second part. Caseless letters and marks do both. */
const UPPER = 1;
const LOWER = 2;
const NUMBER = 4;
const SPACE = 8;
const NEWLINE = 16;
const SYMBOL = 32;
/** A class also holds the character's length in bytes, less 1, from this bit up. */
const WIDTH_SHIFT = 6;

const PATTERNS: [number, RegExp][] = [
  [UPPER, /[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]/u],
  [LOWER, /[\p{Ll}\p{Lm}\p{Lo}\p{M}]/u],
  [NUMBER, /\p{N}/u],
  [SPACE, /\s/u],
  [NEWLINE, /[\r\n]/u],
  [SYMBOL, /[^\s\p{L}\p{N}]/u],
];
const [LINE_FEED, RETURN, BLANK, APOSTROPHE, SLASH] = [0x0a, 0x0d, 0x20, 0x27, 0x2f];

/** The class of each code point, filled in when it is first met. */
const classes = new Uint8Array(0x110000);

function classify(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  let found = (Buffer.byteLength(character) - 1) << WIDTH_SHIFT;
  for (const [flag, pattern] of PATTERNS) if (pattern.test(character)) found |= flag;
  return (classes[codePoint] = found);
}

const ASCII = Uint8Array.from({ length: 0x80 }, (_, code) => classify(code));

function wideClassAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at]!;
  if (lead === END) return 0;
  const width = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  let codePoint = lead & (0x7f >> width);
  for (let index = 1; index < width; index++) codePoint = (codePoint << 6) | (bytes[at + index]! & 0x3f);
  return classes[codePoint]! || classify(codePoint);
}

function classAt(bytes: Uint8Array, at: number): number {
  const byte = bytes[at]!;
  return byte < 0x80 ? ASCII[byte]! : wideClassAt(bytes, at);
}

function widthOf(found: number): number {
  return (found >> WIDTH_SHIFT) + 1;
}

function runEnd(bytes: Uint8Array, at: number, flag: number): number {
  for (;;) {
    // ASCII has a loop of its own, whose step does not wait for a table.
    let byte = bytes[at]!;
    while (byte < 0x80 && ASCII[byte]! & flag) byte = bytes[++at]!;
    if (byte < 0x80) return at;
    const found = wideClassAt(bytes, at);
    if (!(found & flag)) return at;
    at += widthOf(found);
  }
}

/** The length of the 's, 't, 'm, 'd, 're, 've or 'll, in either case, that begins with this apostrophe. */
function contractionLength(bytes: Uint8Array, at: number): number {
  const first = String.fromCharCode(bytes[at + 1]! | 0x20);
  if ('stmd'.includes(first)) return 2;
  const both = first + String.fromCharCode(bytes[at + 2]! | 0x20);
  return both === 're' || both === 've' || both === 'll' ? 3 : 0;
}

function wordEnd(bytes: Uint8Array, at: number): number {
  let afterCaseless = 0;
  let found = classAt(bytes, at);
  for (; found & UPPER; found = classAt(bytes, at)) {
    at += widthOf(found);
    if (found & LOWER) afterCaseless = at;
  }
  // Capitals that follow a caseless letter, with no small letter after them, are the next piece.
  const end = found & LOWER ? runEnd(bytes, at, LOWER) : afterCaseless || at;
  return bytes[end] === APOSTROPHE ? end + contractionLength(bytes, end) : end;
}

function numberEnd(bytes: Uint8Array, at: number): number {
  for (let digits = 0; digits < 3; digits++) {
    const found = classAt(bytes, at);
    if (!(found & NUMBER)) break;
    at += widthOf(found);
  }
  return at;
}

function symbolsEnd(bytes: Uint8Array, start: number): number {
  let at = runEnd(bytes, start, SYMBOL);
  while (bytes[at] === LINE_FEED || bytes[at] === RETURN || bytes[at] === SLASH) at++;
  return at;
}

/** A run of white space ends after its last line break. Without one, its last character joins the next piece. */
function spaceEnd(bytes: Uint8Array, start: number): number {
  let at = start;
  let last = start;
  let afterNewline = 0;
  for (let found = classAt(bytes, at); found & SPACE; found = classAt(bytes, at)) {
    last = at;
    at += widthOf(found);
    if (found & NEWLINE) afterNewline = at;
    else for (; bytes[at] === BLANK; at++) last = at;
  }
  return afterNewline || (bytes[at] === END || last === start ? at : last);
}

/** Where the piece that begins at `start` ends. */
export function pieceEnd(bytes: Uint8Array, start: number): number {
  const first = classAt(bytes, start);
  if (first & NUMBER) return numberEnd(bytes, start);
  let at = start;
  let found = first;
  if (!(first & (UPPER | LOWER | NEWLINE))) {
    // One space or symbol may lead a word.
    at += widthOf(first);
    found = classAt(bytes, at);
  }
  if (found & (UPPER | LOWER)) return wordEnd(bytes, at);
  if (first & SYMBOL || (found & SYMBOL && bytes[start] === BLANK)) return symbolsEnd(bytes, at);
  return spaceEnd(bytes, start);
}
