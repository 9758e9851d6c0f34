import { stringOf } from '../helpers/lenient.ts';
import type { BlockPart, Part } from '../spec/parts.ts';
import { isRecord, parseExact } from '../spec/values.ts';
import { ArgumentsReplacer } from './arguments-replacer.ts';
import { isEmptyText } from './check-part.ts';
import { MatchStream, type Replacer, type Rule, type Stretch } from './match-stream.ts';

export interface ReplaceTextOptions {
  /** The most characters in a match, with its lookaround. The reply lags by that many. Default: 128. */
  longest?: number;
}

const joined = (stretches: Stretch[]): string =>
  stretches.map(({ original, replacement }) => replacement ?? original).join('');

const replacedIn = (text: string, rule: Rule): string => joined(new MatchStream(rule).push(text, true));

/** A citation quotes the prompt, so it shows whatever the text does. Its other fields say where the quote is. */
function replacedCitation<Citation>(citation: Citation, rule: Rule): Citation {
  if (!isRecord(citation) || typeof citation.cited_text !== 'string') return citation;
  return { ...citation, cited_text: replacedIn(citation.cited_text, rule) };
}

/** A block part holds all its deltas, so its text and its input can be replaced in one go. */
function replacedBlock({ block, deltas }: BlockPart, rule: Rule): BlockPart {
  const written = (type: string, field: string): string =>
    (deltas ?? []).map((delta) => (delta.type === type ? stringOf(delta[field]) : '')).join('');
  const othersThan = (type: string): BlockPart['deltas'] => deltas?.filter((delta) => delta.type !== type);
  const inJson = (json: string): string => new ArgumentsReplacer(rule).push(json, true);

  if (block.type === 'text') {
    const text = replacedIn(stringOf(block.text) + written('text_delta', 'text'), rule);
    const others = (othersThan('text_delta') ?? []).map((delta) =>
      delta.citation ? { ...delta, citation: replacedCitation(delta.citation, rule) } : delta,
    );
    const cited = Array.isArray(block.citations) && {
      citations: block.citations.map((citation: unknown) => replacedCitation(citation, rule)),
    };
    const all = [...others, { type: 'text_delta', text }];
    return { type: 'block', block: { ...block, ...cited, text: '' }, deltas: all };
  }
  const json = written('input_json_delta', 'partial_json');
  if (json === '') {
    const input = isRecord(block.input) && parseExact(inJson(JSON.stringify(block.input)));
    return { type: 'block', block: input ? { ...block, input } : block, deltas };
  }
  const whole = { type: 'input_json_delta', partial_json: inJson(json) };
  return { type: 'block', block, deltas: [...(othersThan('input_json_delta') ?? []), whole] };
}

async function* replaced(parts: AsyncIterable<Part>, rule: Rule): AsyncGenerator<Part> {
  const calls = new Map<string, ArgumentsReplacer>();
  let open: { id: string | undefined; matches: MatchStream } | undefined;

  function endsText(part: Part): boolean {
    if (part.type === 'text') return part.id !== open?.id;
    return part.type === 'tool_call' ? !calls.has(part.id) : part.type !== 'start';
  }

  for await (const part of parts) {
    if (open && endsText(part)) {
      yield { type: 'text', id: open.id, text: joined(open.matches.push('', true)) };
      open = undefined;
    }
    if (part.type === 'text') {
      open ??= { id: part.id, matches: new MatchStream(rule) };
      const ready = { ...part, text: joined(open.matches.push(part.text, false)) };
      ready.citations &&= ready.citations.map((citation) => replacedCitation(citation, rule));
      if (!isEmptyText(ready)) yield ready;
    } else if (part.type === 'tool_call') {
      const call = calls.get(part.id) ?? new ArgumentsReplacer(rule);
      calls.set(part.id, call);
      yield { ...part, arguments: call.push(part.arguments ?? '', false) };
    } else if (part.type === 'finish') {
      // A call that was cut off inside a string still holds its last characters.
      for (const [id, call] of calls) {
        const rest = call.push('', true);
        if (rest) yield { type: 'tool_call', id, arguments: rest };
      }
      yield part;
    } else yield part.type === 'block' ? replacedBlock(part, rule) : part;
  }
}

/**
 * Replaces every match of `pattern` in a reply's text, in the quotes of its citations and in the strings of its tool
 * arguments, however the deltas cut them. Arguments stay valid JSON. Thinking is never changed, because its signature
 * covers its text. If the reply fails, the text that was held back is dropped, since it may be half of a match.
 *
 * @example wrap((request, next) => replaceText(next(request), /\bsk-\w{20,64}/, () => '[key]'));
 */
export function replaceText(
  parts: AsyncIterable<Part>,
  pattern: RegExp,
  replacer: Replacer,
  { longest = 128 }: ReplaceTextOptions = {},
): AsyncIterable<Part> {
  if (typeof pattern?.source !== 'string' || typeof replacer !== 'function') {
    throw new TypeError('replaceText: expected (parts, a RegExp, a function that returns the new text)');
  }
  if (!Number.isInteger(longest) || longest < 1) {
    throw new TypeError('replaceText: longest: expected a whole number of at least 1');
  }
  const everyMatch = new RegExp(pattern.source, `${pattern.flags.replace(/[gy]/g, '')}g`);
  return replaced(parts, { pattern: everyMatch, replacer, longest });
}
