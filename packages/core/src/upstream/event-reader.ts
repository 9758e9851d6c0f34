import { StringDecoder } from 'node:string_decoder';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { JsonScanner } from '../helpers/json-scanner.ts';
import { GatewayError } from '../spec/errors.ts';
import { LIMITS } from '../spec/limits.ts';
import { parseJson } from '../spec/values.ts';

/** The name given to text in a stream that belongs to no event. No real event has a line break in its name. */
export const STRAY = '\nstray';

/** Some servers keep a stream open with such events, whose data may be any text. */
const KEEP_ALIVE = /^(ping|keep-?alive|heartbeat)$/i;

const tooLarge = (): GatewayError =>
  new GatewayError(502, `An event of the upstream is larger than ${LIMITS.eventBytes >> 20} MB.`);

/** Throws for a JSON text of countless values, which would take fifty times its size as objects. */
export function checkValueCount(text: string): void {
  if (text.length <= 2 * LIMITS.values) return;
  if (new JsonScanner().push(text).values > LIMITS.values) {
    throw new GatewayError(502, `The upstream sent more than ${LIMITS.values} JSON values at once.`);
  }
}

/** Cuts chunks of bytes at the ends of lines. The parser would skip a stray line that it gets in pieces. */
function wholeLines(): (chunk: Buffer) => string {
  const decoder = new StringDecoder('utf8');
  let held = '';
  return (chunk) => {
    const text = decoder.write(chunk);
    const end = text.endsWith('\n')
      ? text.length
      : Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    const lines = end === 0 ? '' : held + text.slice(0, end);
    held = end === 0 ? held + text : text.slice(end);
    if (held.length > LIMITS.eventBytes) throw tooLarge();
    return lines;
  };
}

/**
 * Reads events from chunks of bytes, however they are cut. With `strays`, lines that belong to no event come as
 * an event named `STRAY`. With `jsonLines`, each line is the data of an event.
 */
export function eventReader({
  strays = false,
  jsonLines = false,
} = {}): (chunk: Buffer) => EventSourceMessage[] {
  const linesOf = wholeLines();
  let messages: EventSourceMessage[] = [];
  let stray = '';
  const endStray = (): void => {
    if (stray) messages.push({ event: STRAY, data: stray.trim() });
    stray = '';
  };
  const onEvent = (message: EventSourceMessage): void => {
    const { event, data } = message;
    endStray();
    checkValueCount(data);
    if (!event || !KEEP_ALIVE.test(event) || parseJson(data) !== undefined) messages.push(message);
  };
  const parser = createParser({
    maxBufferSize: LIMITS.eventBytes,
    onEvent,
    onError({ type, line }) {
      if (type === 'max-buffer-size-exceeded') throw tooLarge();
      if (strays && type === 'unknown-field' && stray.length < LIMITS.errorBodyBytes) {
        stray += `${line?.slice(0, LIMITS.errorBodyBytes)}\n`;
      }
    },
  });
  return (chunk) => {
    messages = [];
    const lines = linesOf(chunk);
    if (jsonLines) {
      for (const data of lines.split('\n')) if (data.trim()) onEvent({ data });
      return messages;
    }
    // eventsource-parser drops an event that has no data, but an `error` event must get through.
    parser.feed(strays && lines.includes('error') ? lines.replace(/^event: ?error$/gm, '$&\ndata:') : lines);
    if (stray && /\n\r?\n$/.test(lines.slice(-3))) endStray();
    return messages;
  };
}
