import type { Tool } from '@turnout/core';
import { isRecord, lenient, type Wire } from '@turnout/core/kit';
import { endOfString, mendJson } from '../calls/mend-json.ts';
import { fitsTool, mayBe, toolNamed } from '../calls/offered.ts';
import { parseBounded } from '../json.ts';
import { BARE_JSON, DIALECTS, type Dialect, STOP_TOKEN, WRAPPER } from './dialects.ts';

export interface WrittenCall {
  name: string;
  json: string;
  /** The call as it stands in the text. */
  markup: string;
}

type Groups = Record<string, string | undefined>;

const SPACE = /\s*/y;
/** Reading is synchronous, so markup with more tags than this stays text. */
const MOST_TAGS = 2000;

class Cursor {
  readonly text: string;
  at = 0;
  #tags = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Moves past white space, and says whether there is more. */
  skip(): boolean {
    SPACE.lastIndex = this.at;
    SPACE.test(this.text);
    this.at = SPACE.lastIndex;
    return this.at < this.text.length;
  }

  take(pattern: RegExp): Groups | undefined {
    this.skip();
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (!match || ++this.#tags > MOST_TAGS) return undefined;
    this.at = pattern.lastIndex;
    return match.groups ?? {};
  }

  /** The text before a closing tag. In JSON, a tag inside a string closes nothing. */
  until(tag: string, isJson: boolean): string | undefined {
    const { text, at: start } = this;
    let end = start;
    while (end < text.length && !text.startsWith(tag, end)) {
      end = isJson && text[end] === '"' ? (endOfString(text, end) ?? text.length) : end + 1;
    }
    this.at = end + tag.length;
    return end < text.length ? text.slice(start, end) : undefined;
  }

  /** The JSON object or list that begins here, if it closes. */
  brackets(): string | undefined {
    if (!this.skip() || !'{['.includes(this.text.charAt(this.at))) return undefined;
    const { text, at: start } = this;
    for (let depth = 0; this.at < text.length; ) {
      const char = text.charAt(this.at);
      this.at = char === '"' ? (endOfString(text, this.at) ?? text.length) : this.at + 1;
      if (char === '{' || char === '[') depth++;
      else if ((char === '}' || char === ']') && --depth === 0) return text.slice(start, this.at);
    }
    return undefined;
  }
}

/** Markup writes every value as bare text, so the schema says which ones are strings. */
function jsonOfValue(value: string, { key = '', isString }: Groups, tool: Tool): string {
  if (isString ? isString === 'true' : mayBe('string', tool, key)) return JSON.stringify(value);
  const wrapped = `{"":${value}}`;
  const json = parseBounded(value) === undefined ? mendJson(wrapped)?.slice(4, -1) : value;
  return json !== undefined && parseBounded(json) !== undefined ? json : JSON.stringify(value);
}

/** The arguments as JSON text, up to and with the call's closing tag. */
function readArguments(cursor: Cursor, dialect: Dialect, tool: Tool): string | undefined {
  const { argument } = dialect;
  const members = new Map<string | undefined, string>();
  for (
    let head = argument && cursor.take(argument.open);
    argument && head;
    head = cursor.take(argument.open)
  ) {
    const text = cursor.until(argument.close, false);
    // A value that holds the next argument's tag has lost its own closing tag, or quotes one.
    if (text === undefined || members.has(head.key) || holdsTag(text, argument.open)) return undefined;
    const value = argument.onOwnLines ? text.replace(/^\r?\n|\r?\n$/g, '') : text;
    members.set(head.key, `${JSON.stringify(head.key)}:${jsonOfValue(value, head, tool)}`);
  }
  const body = readBody(cursor, dialect);
  if (body === '') return `{${[...members.values()].join(',')}}`;
  return body && members.size === 0 ? objectIn(body) : undefined;
}

function holdsTag(text: string, tag: RegExp): boolean {
  return new RegExp(tag.source).test(text);
}

function objectIn(text: string): string | undefined {
  return isRecord(parseBounded(text)) ? text : mendJson(text);
}

/** Reads a call's text from the cursor, and moves past its end. `undefined` if the call does not end. */
function readBody(cursor: Cursor, { close, quote }: Dialect): string | undefined {
  if (close === undefined) {
    const json = cursor.brackets();
    cursor.take(STOP_TOKEN);
    return json;
  }
  if (quote === undefined) return cursor.until(close, true)?.trim();
  const pieces = cursor.until(close, false)?.split(quote) ?? [];
  if (pieces.length % 2 === 0) return undefined;
  return pieces.map((piece, at) => (at % 2 === 1 ? JSON.stringify(piece) : piece)).join('');
}

type Reading = [tool: Tool | undefined, json: string | undefined];

function fromJson(call: Wire, tools: readonly Tool[]): Reading {
  const input = call.arguments ?? call.parameters ?? (Object.keys(call).length === 1 ? {} : undefined);
  const json =
    typeof input === 'string' ? objectIn(input) : isRecord(input) ? JSON.stringify(input) : undefined;
  return [toolNamed(tools, lenient.string(call.name)), json];
}

/** With no tag to say that it is a call, JSON must have a call's keys alone, and arguments that fit the tool. */
function fromBareJson(call: Wire, tools: readonly Tool[]): Reading {
  const [tool, json] = fromJson(call, tools);
  const [key, ...others] = Object.keys(call).filter((name) => name !== 'type' && name !== 'name');
  const isCall = key !== undefined && others.length === 0 && json !== undefined;
  return [tool, tool && isCall && fitsTool(tool, lenient.record(parseBounded(json))) ? json : undefined];
}

/** What follows one opening tag. It is one call, unless the body is a list. */
function readCalls(
  cursor: Cursor,
  dialect: Dialect,
  name: string | undefined,
  tools: readonly Tool[],
): Reading[] {
  if (name !== undefined) {
    const tool = toolNamed(tools, name);
    return [[tool, tool && readArguments(cursor, dialect, tool)]];
  }
  const body = readBody(cursor, dialect) ?? '';
  const value = parseBounded(body) ?? lenient.json(mendJson(body) ?? '');
  const calls = Array.isArray(value) && value.length > 0 ? value : [value];
  const read = dialect === BARE_JSON ? fromBareJson : fromJson;
  return calls.map((call) => read(lenient.record(call), tools));
}

/**
 * The calls that a text consists of. None unless all of it is whole markup that names offered tools. Bare JSON
 * counts when it is the whole reply, or when a closing tag follows it.
 */
export function readMarkup(text: string, tools: readonly Tool[], isWholeReply: boolean): WrittenCall[] {
  const cursor = new Cursor(text);
  const calls: WrittenCall[] = [];
  let isOpen = false;
  while (cursor.skip()) {
    const start = cursor.at;
    let head: Groups | undefined;
    const dialect = [...DIALECTS, BARE_JSON].find(({ open }) => (head = cursor.take(open)));
    if (dialect) {
      isOpen ||= dialect === BARE_JSON && !isWholeReply;
      for (const [tool, json] of readCalls(cursor, dialect, head?.name, tools)) {
        if (!tool?.name || json === undefined) return [];
        calls.push({ name: tool.name, json, markup: text.slice(start, cursor.at) });
      }
    } else if (cursor.take(WRAPPER)) isOpen = !/^<\/|end[｜|]>$/.test(text.slice(start, cursor.at));
    else return [];
  }
  return isOpen ? [] : calls;
}
