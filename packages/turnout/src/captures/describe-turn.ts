import type { CapturedBody, CapturedCall, CapturedError, CapturedTurn } from '@turnout/capture';
import { lenient } from '@turnout/core/kit';
import { inert } from './terminal.ts';

/** Of a long body or line, this much is shown at each end. The last message and a stream's error are at the far one. */
const [END_LINES, END_CHARACTERS] = [20, 200];

/** Bedrock's binary stream holds JSON payloads. Most of them are an event in base64. */
function eventsIn(base64: string): string[] {
  const runs =
    Buffer.from(base64, 'base64')
      .toString('latin1')
      .match(/[ -~]+/g) ?? [];
  return runs.flatMap((run) => {
    const encoded = /"bytes":"([^"]*)"/.exec(run)?.[1];
    if (encoded) return Buffer.from(encoded, 'base64').toString();
    return run.includes('{"') ? run.slice(run.indexOf('{"'), run.lastIndexOf('}') + 1) : [];
  });
}

function linesOf({ text = '', base64 }: CapturedBody): string[] {
  if (base64 !== undefined) return eventsIn(base64);
  const json = lenient.json(text);
  return (json === undefined ? text : JSON.stringify(json, null, 2)).split(/\r?\n/).filter(Boolean);
}

function shortened(lines: string[]): string[] {
  const over = lines.length - 2 * END_LINES;
  const kept =
    over > 1 ? lines.toSpliced(END_LINES, over, `… ${over} more lines; --full prints them`) : lines;
  return kept.map((line) => {
    const more = line.length - 2 * END_CHARACTERS;
    if (more < 40) return line;
    return `${line.slice(0, END_CHARACTERS)} … ${more} more characters … ${line.slice(-END_CHARACTERS)}`;
  });
}

/** Everything captured is indented below a heading of ours, so that none of it can pass for one. */
function section(
  heading: string,
  { headers = {}, body }: { headers?: Record<string, string>; body: CapturedBody },
  full: boolean,
): string[] {
  const lines = linesOf(body);
  const missing = lines.length > 0 ? 'only the beginning was kept' : 'not kept: too large, or not JSON';
  const size = `${body.bytes} bytes${body.base64 ? ', binary' : ''}${body.cut ? `, ${missing}` : ''}`;
  const details = [
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    `(${size})`,
    ...(full ? lines : shortened(lines)),
  ];
  return [`  ${heading}`, ...details.map((line) => `    ${line}`)];
}

function errorLine({ status, type, code, message = '' }: CapturedError): string {
  return `${[status, type, code !== type && code].filter(Boolean).join(' ')}: ${message}`;
}

function callLine(call: CapturedCall, at: number): string {
  const { target, provider, model, side, after, durationMs, error, cancelled, reply } = call;
  const notes = [provider !== target && provider, side && 'side call', after && `after ${after}`].filter(
    Boolean,
  );
  const outcome = error ? errorLine(error) : cancelled ? 'cancelled' : (reply?.status ?? 'answered');
  const time = durationMs === undefined ? '' : `, ${durationMs} ms`;
  return `Call ${at + 1}: ${model} on ${target}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}${time}: ${outcome}`;
}

function callDetails({ request, reply, unseen }: CapturedCall, full: boolean): string[] {
  if (unseen) {
    return [
      ...section('No HTTP request was seen. The provider was given:', { body: unseen.request }, full),
      ...(unseen.errorBody ? section('It read this error:', { body: unseen.errorBody }, full) : []),
    ];
  }
  return [
    ...(request ? section(`${request.method} ${request.url}`, request, full) : []),
    ...(reply ? section(`Reply ${reply.status}`, reply, full) : ['  No reply came.']),
  ];
}

function outcomeOf({ status, error, stopReason }: CapturedTurn): string {
  if (error) return `Failed with ${errorLine(error)}`;
  if (status === 499) return 'The client left before the end.';
  return `Answered with ${status}${stopReason ? `, ${stopReason}` : ''}`;
}

/** A captured turn for a person to read: what became of it, and then each request and reply. */
export function describeTurn(turn: CapturedTurn, path: string, full = false): string {
  const { id, at, durationMs, caller, model, otherIds, request, calls, droppedCalls } = turn;
  const facts = [at, model, caller && `from ${caller}`, `${durationMs} ms`].filter(Boolean);
  const lines = [
    `${id}: ${facts.join(', ')}`,
    outcomeOf(turn),
    ...calls.map((call, index) => `  ${callLine(call, index)}`),
    ...(calls.length === 0 && !droppedCalls ? ['  No host was called.'] : []),
    ...(droppedCalls ? [`  ${droppedCalls} more calls were not kept.`] : []),
    ...(otherIds.length > 0 ? [`Other ids: ${otherIds.join(', ')}`] : []),
    `File: ${path}`,
    '',
    "The client's request",
    ...section(`${request.method} ${request.url}`, request, full),
    ...calls.flatMap((call, index) => ['', `Call ${index + 1}`, ...callDetails(call, full)]),
  ];
  return lines.map((line) => inert(line).replaceAll('\n', '\\n')).join('\n');
}
