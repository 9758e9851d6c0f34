import type { Omitted } from '@turnout/core';
import { printable } from './printable.ts';

/** As in the ledger, `input` leaves out the tokens that were read from the cache or written to it. */
export interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** What the log says of one turn. It holds no part of the request, which may be large or private. */
export interface TurnSummary {
  requestId: string;
  caller?: string;
  conversationId?: string;
  status: number;
  model?: string;
  route?: string;
  target?: string;
  provider?: string;
  upstreamModel?: string;
  /** The effort of the last call, as it was sent. */
  effort?: string;
  /** The tokens of the calls that made the reply. */
  reply?: Tokens;
  /** The tokens of all calls, also of side calls such as a summary. */
  total?: Tokens;
  firstTokenMs?: number;
  durationMs: number;
  stopReason?: string;
  errorType?: string;
  errorCode?: string;
  /** The error's message, which is the host's where it gave one, without what it quotes of the prompt. */
  errorMessage?: string;
  /** The host's id of the last call. */
  upstreamRequestId?: string;
  /** What the model did not get, such as images. */
  omitted?: Omitted;
  notes: string[];
}

export function jsonOf({ reply: _reply, total, ...fields }: TurnSummary): object {
  return { ...fields, ...total };
}

function tokenFields({ input, cacheRead, cacheWrite, output }: Tokens): string {
  const prompt = input + cacheRead + cacheWrite;
  return ` in=${prompt} out=${output} cache=${Math.floor((100 * cacheRead) / Math.max(prompt, 1))}%`;
}

/** With `showsId`, also a turn that went well has its id. */
export function lineOf(turn: TurnSummary, showsId = false): string {
  const { route, target, provider, reply } = turn;
  const field = (name: string, value?: string): string => (value ? ` ${name}=${printable(value)}` : '');
  let line = `${turn.status}${field('model', turn.model)}${field('route', route)}`;
  if (provider && route !== 'passthrough') {
    line += field('to', `${provider}/${turn.upstreamModel}`);
    if (target !== provider) line += field('target', target);
  }
  line += `${field('caller', turn.caller)}${field('effort', turn.effort)}${reply ? tokenFields(reply) : ''}`;
  line += ` time=${turn.durationMs}ms${field('error', turn.errorType)}${field('cause', turn.errorCode)}`;
  const omitted = Object.entries(turn.omitted ?? {}).map(([kind, count]) => `${kind}:${count}`);
  line += `${field('note', turn.notes.join(','))}${field('omitted', omitted.join(','))}`;
  if (turn.status < 400) return showsId ? line + field('id', turn.requestId) : line;
  // The first id is for `turnout show`, and the second for the host's support.
  return `${line}${field('id', turn.requestId)}${field('upstream_id', turn.upstreamRequestId)}${field('message', turn.errorMessage)}`;
}
