import type { MessagesRequest, Tool } from '@turnout/core';
import { newId } from '@turnout/core/kit';
import { toolNamed } from '../calls/offered.ts';
import { type Emit, isFinished } from '../repairs.ts';
import { OPENERS } from './dialects.ts';
import { type Filter, prefillOf, type Say, type TextContext } from './filter.ts';
import { Quoting } from './quoting.ts';
import { readMarkup } from './read-markup.ts';

/** Reading is synchronous, so longer markup stays text. */
const MOST_CHARS = 1024 * 1024;
const MOST_CALLS = 64;
/** Once one piece of text has had more brackets than this, the rest of the reply stays text. */
const MOST_BRACKETS = 20_000;
/** Every opener begins with one of these characters. */
const TAG_START = /[<[{]/;
const TAG_STARTS = new RegExp(TAG_START, 'g');
/** How a call in bare JSON begins, without its white space. The tool's name comes next. */
const JSON_OPENERS = ['{"name":"', '{"type":"function","name":"'].flatMap((start) => [start, `[${start}`]);
/** Some models write the arguments first, and then only the whole JSON shows whether it is a call. */
const NAME_LAST_OPENERS = ['{"arguments":{', '{"parameters":{'];
const JSON_START = /^(?:\[\s*)?(?:\{\s*)?(?:"|$)/;
/** A tool's name comes within this many characters of the start of its call. */
const HEAD_CHARS = 256;

function callableTools({ tools, tool_choice: choice }: MessagesRequest): Tool[] {
  if (choice?.type === 'none') return [];
  // A tool with no schema is one that the host runs.
  return (tools ?? []).filter(
    (tool) => tool.input_schema && (choice?.type !== 'tool' || tool.name === choice.name),
  );
}

/** Whether a text begins with an opening tag, or nothing while more text may still make it so. */
function opensWithTag(head: string): boolean | undefined {
  if (OPENERS.some((tag) => head.startsWith(tag))) return true;
  return OPENERS.some((tag) => tag.startsWith(head)) ? undefined : false;
}

/** Whether a text begins as the bare JSON of a call to one of the tools, or nothing while it still may. */
function opensWithJson(head: string, tools: readonly Tool[]): boolean | undefined {
  if (!JSON_START.test(head)) return false;
  const solid = head.replace(/\s/g, '');
  const opener = [...JSON_OPENERS, ...NAME_LAST_OPENERS].find((start) =>
    solid.startsWith(start.slice(0, solid.length)),
  );
  if (opener === undefined) return false;
  if (NAME_LAST_OPENERS.includes(opener) && solid.startsWith(opener)) return true;
  const end = solid.indexOf('"', opener.length);
  if (end >= 0) return toolNamed(tools, solid.slice(opener.length, end)) !== undefined;
  return head.length < HEAD_CHARS ? undefined : false;
}

/** Turns a model's own call markup into the call, when it ends the reply and is neither quoted nor copied. */
export function callMarkup(
  { request, report, isCopied }: TextContext,
  say: Say,
  emit: Emit,
): Filter | undefined {
  const tools = callableTools(request);
  if (tools.length === 0) return undefined;
  // JSON that the client asked for is the answer, whatever it looks like.
  const mayBeJson = !request.output_config?.format && prefillOf(request) === '';
  const quoting = new Quoting();
  /** The text from an opening tag on, or else what may be the start of one. */
  let held = '';
  let inMarkup = false;
  let hasWords = false;
  let hasGivenUp = false;

  function pass(text: string): void {
    hasWords ||= text.trim() !== '';
    say(text);
  }

  /**
   * Where markup begins or may yet begin in the held text, else its length. The text before that is fed to `quoting`.
   */
  function startOfMarkup(): number {
    let [followed, brackets] = [0, 0];
    for (const { index: at } of held.matchAll(TAG_STARTS)) {
      hasGivenUp ||= ++brackets > MOST_BRACKETS;
      if (hasGivenUp) break;
      const head = held.slice(at, at + HEAD_CHARS);
      const answers = [opensWithTag(head), mayBeJson && opensWithJson(head, tools)];
      if (answers.every((opens) => opens === false)) continue;
      quoting.add(held.slice(followed, at));
      followed = at;
      if (!answers.includes(true)) return at;
      inMarkup = quoting.opensCall();
      if (inMarkup) return at;
    }
    quoting.add(held.slice(followed));
    return held.length;
  }

  function flush(): void {
    quoting.add(held);
    pass(held);
    [held, inMarkup] = ['', false];
  }

  return {
    push(piece) {
      if (held === '' && !TAG_START.test(piece)) {
        quoting.add(piece);
        return pass(piece);
      }
      held += piece;
      if (inMarkup) return;
      const start = startOfMarkup();
      pass(held.slice(0, start));
      held = held.slice(start);
    },
    isDone: () => hasGivenUp,
    async end(reason) {
      if (!isFinished(reason) || !inMarkup || held.length > MOST_CHARS) return;
      const calls = readMarkup(held, tools, !hasWords);
      if (calls.length === 0 || calls.length > MOST_CALLS) return;
      if (await isCopied(calls.map(({ markup }) => markup))) return;
      held = '';
      report('callMarkup');
      for (const { name, json } of request.tool_choice?.disable_parallel_tool_use
        ? calls.slice(0, 1)
        : calls) {
        emit({ type: 'tool_call', id: newId('toolu'), name, arguments: json });
      }
    },
    flush,
  };
}
