import type { GatewayError } from '../spec/errors.ts';
import type { MessagesRequest } from '../spec/messages.ts';
import { QUOTED } from './diagnose.ts';

/** How many consecutive words a refusal and a prompt must share to count as a quotation. */
const RUN = 4;
const LONGEST = 400;

const withoutFiles = (key: string, value: unknown): unknown => (key === 'data' ? undefined : value);

/**
 * Whether a refusal repeats words of the request, or names one of its tools. Its words may then be the caller's,
 * and say nothing of the model.
 */
export function echoes(refusal: GatewayError, { system, messages, tools }: MessagesRequest): boolean {
  const said = refusal.message.slice(0, LONGEST).toLowerCase();
  if (toolsNamedIn(refusal, tools).length > 0) return true;
  const words = said.split(' ');
  const runs = words.slice(RUN - 1).map((_, at) => words.slice(at, at + RUN).join(' '));
  // Some hosts repeat the caller's words after a colon or on a line of their own, with no quotation marks.
  const [, ...clauses] = said.split(/: |\n/).map((clause) => clause.trim());
  const quotes = [...quotesIn(said), ...clauses].filter((quote) => quote.includes(' '));
  const prompt = JSON.stringify([system, messages, tools], withoutFiles).toLowerCase();
  return [...runs, ...quotes].some((phrase) => prompt.includes(phrase));
}

function quotesIn(text: string): string[] {
  return Array.from(text.matchAll(QUOTED), ([, , quote = '']) => quote);
}

/** The tools whose names a refusal quotes. */
export function toolsNamedIn(
  { message }: GatewayError,
  tools: MessagesRequest['tools'],
): NonNullable<MessagesRequest['tools']> {
  const quotes = quotesIn(message.slice(0, LONGEST));
  return (tools ?? []).filter(({ name }) => name && quotes.includes(name));
}
