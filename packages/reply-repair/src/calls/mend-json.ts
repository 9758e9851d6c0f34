import { isRecord, LIMITS } from '@turnout/core/kit';
import { insideFence, parseBounded } from '../json.ts';

const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '“': '”' };
const LITERALS = new Map([
  ['True', 'true'],
  ['False', 'false'],
  ['None', 'null'],
]);
const TOKEN = /\s+|\/\/.*|[{}[\],:]|[\w$+.-]+/y;
// oxlint-disable-next-line no-control-regex -- JSON forbids these characters in a string.
const TO_ESCAPE = /\\(?:u[\da-fA-F]{4}|["'\\/bfnrt])?|["\u0000-\u001f]/g;
/** What may follow an object and mean nothing: spare brackets, or a token of the model's own call markup. */
const LEFTOVER = /^[\s\]}]*(?:(?:<\|\w+\|>|<\/tool_call>)\s*)?$/;
/** Repair is synchronous, so longer arguments go to the client unchanged. */
const MOST_CHARS = 1024 * 1024;

/** The position after the string that opens at `start`, or nothing if it never closes. */
export function endOfString(text: string, start: number): number | undefined {
  const closing = CLOSING_QUOTES[text[start] as string];
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === closing) return at + 1;
  }
  return undefined;
}

/** The tokens of the object that opens the text, and the text after it. Nothing if the object never closes. */
function tokensOf(text: string): { tokens: string[]; rest: string } | undefined {
  const tokens: string[] = [];
  let depth = 0;
  for (let at = 0; at < text.length && tokens.length < LIMITS.values; ) {
    TOKEN.lastIndex = at;
    const end =
      (text[at] as string) in CLOSING_QUOTES ? endOfString(text, at) : TOKEN.test(text) && TOKEN.lastIndex;
    if (!end) return undefined;
    const token = text.slice(at, end);
    at = end;
    if (!token.startsWith('//')) tokens.push(token);
    if (token === '{') depth++;
    else if (token === '}' && --depth === 0) return { tokens, rest: text.slice(at) };
  }
  return undefined;
}

/** Writes tokens as JSON. A valid token keeps its spelling, since it may have been sent already. */
function rewrite(tokens: readonly string[]): string | undefined {
  const seen = { escape: false, backslash: false, doubt: false };
  function escaped(piece: string, quote: string): string {
    if (piece === "\\'") {
      seen.doubt ||= quote !== "'";
      return "'";
    }
    seen.backslash ||= piece === '\\';
    seen.escape ||= piece.length > 1 && piece !== '\\"';
    return piece.length > 1 ? piece : JSON.stringify(piece).slice(1, -1);
  }
  const solid = tokens.filter((token) => token.trim() !== '');
  let at = -1;
  const pieces = tokens.map((token, index) => {
    if (token.trim() === '') return token;
    const [before = '{', after = ''] = [solid[at++], solid[at + 1]];
    if (token === ',' && (after === '}' || after === ']')) return '';
    const quote = token[0] as string;
    const isKey = after === ':';
    // With no space between, two strings may be one with quotes inside.
    const comma = isKey && before !== '{' && before !== ',' && tokens[index - 1] !== before ? ',' : '';
    if (quote in CLOSING_QUOTES) {
      return `${comma}"${token.slice(1, -1).replace(TO_ESCAPE, (piece) => escaped(piece, quote))}"`;
    }
    return isKey && /^[\w$]/.test(token) && comma === '' ? `"${token}"` : (LITERALS.get(token) ?? token);
  });
  // In C:\new\main.c the model clearly meant no escapes, yet JSON would read \n as a line break.
  return seen.doubt || (seen.backslash && seen.escape) ? undefined : pieces.join('');
}

/** Whether a text is these tokens again, in any spacing. */
function repeats(text: string, tokens: readonly string[]): boolean {
  const solid = (list: readonly string[]): string => list.filter((token) => token.trim() !== '').join('');
  const again = tokensOf(text);
  return again?.rest === '' && solid(again.tokens) === solid(tokens);
}

/**
 * The JSON of the one object that some malformed text can mean, or nothing. It never adds a closing quote or
 * bracket and never drops a backslash, which general JSON repairers do, since a tool would then run on a guess.
 */
export function mendJson(written: string): string | undefined {
  if (written.length > MOST_CHARS) return undefined;
  const unfenced = insideFence(written) ?? written;
  const decoded = unfenced.trimStart().startsWith('"') ? parseBounded(unfenced) : undefined;
  const text = (typeof decoded === 'string' ? decoded : unfenced).replace(/^\s*\{\s*\}\s*(?=\{)/, '');
  const object = tokensOf(text);
  if (!object) return undefined;
  const rest = object.rest.trim();
  const isRepeat = rest === '{}' || repeats(rest, object.tokens);
  const json = isRepeat || LEFTOVER.test(rest) ? rewrite(object.tokens) : undefined;
  return json !== undefined && isRecord(parseBounded(json)) ? json : undefined;
}
