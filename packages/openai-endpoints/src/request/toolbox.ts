import type { ClientTool, Tool } from '@turnout/core';
import { checkField, isRecord, lenient, mapSchema, shortName, type Wire } from '@turnout/core/kit';
import * as v from 'valibot';
import { refusal } from '../errors.ts';
import { flag, quoted, record, records, text, unnested } from './fields.ts';

/** A tool as the client knows it. */
export interface Declared {
  kind: 'function' | 'custom' | 'tool_search';
  name: string;
  namespace?: string;
}

export const TOOL_SEARCH = 'tool_search';
/** OpenAI's name for the namespace of the tools that have none. */
const DEFAULT_NAMESPACE = 'functions';
/** Messages has only tools that take an object, so a custom tool's text is its one argument. */
const CUSTOM_SCHEMA = {
  type: 'object',
  properties: { input: { type: 'string', description: "The tool's whole input, as raw text." } },
  required: ['input'],
};

const name = v.pipe(v.string(), v.minLength(1));
const toolSchema = v.object({
  name,
  description: text,
  parameters: v.nullish(record),
  strict: flag,
  format: v.nullish(record),
});
const namespaceSchema = v.object({ name, description: text, tools: records });

const keyOf = (name: string, namespace: string | undefined): string =>
  namespace && namespace !== DEFAULT_NAMESPACE ? `${namespace}\n${name}` : name;

const flatName = (key: string): string => shortName(key.replace('\n', '__'));

function grammarOf(format: Wire): string {
  const { syntax, definition } = unnested(format);
  if (typeof definition !== 'string') return '';
  return `The text in "input" must follow this ${lenient.string(syntax)} grammar:\n${definition}`;
}

/** With `encrypted`, OpenAI's models write an argument that only OpenAI can read, and the gateway must pass it on as text. */
function withoutEncryption(node: Wire): Wire {
  if (!('encrypted' in node)) return node;
  const { encrypted: _, ...rest } = node;
  return rest;
}

function schemaOf(parameters: Wire | null | undefined, namespace: string | undefined): Wire {
  const schema = namespace && parameters ? mapSchema(parameters, withoutEncryption) : parameters;
  return schema?.type === 'object' ? schema : { properties: {}, ...schema, type: 'object' };
}

function searchTool(tool: Wire): Tool {
  const { allowed_domains, blocked_domains } = lenient.record(tool.filters);
  const user_location = isRecord(tool.user_location) ? unnested(tool.user_location) : undefined;
  return { type: 'web_search_20250305', name: 'web_search', allowed_domains, blocked_domains, user_location };
}

/** The client's tools as plain functions with names that every host takes, and the way back from those names. */
export class Toolbox {
  /** The hosted search, which only some targets can serve. `live` is false when it must not fetch from the web. */
  webSearch: { tool: Tool; live: boolean } | undefined;
  readonly #tools = new Map<string, ClientTool>();
  readonly #declared = new Map<string, Declared>();

  /** Names must differ, so the client's own `web_search` takes the place of the hosted one. */
  get tools(): Tool[] {
    const hosted = this.webSearch && !this.#declared.has('web_search') ? [this.webSearch.tool] : [];
    return [...this.#tools.values(), ...hosted];
  }

  get isEmpty(): boolean {
    return this.#tools.size === 0;
  }

  /** Returns the tools' new names. Those that a search `found` are deferred, which keeps them out of the cached prefix. */
  add(tools: readonly Wire[] | null | undefined, path: string, found = false): string[] {
    return (tools ?? []).flatMap((given, index) => {
      const tool = unnested(given);
      const at = `${path}.${index}`;
      if (tool.type !== 'namespace') return this.#addOne(tool, at, found) ?? [];
      const { name, description, tools: members } = checkField(at, namespaceSchema, tool);
      return members.flatMap((member, position) => {
        const namespace = { name, description: position === 0 ? description : undefined };
        return this.#addOne(member, `${at}.tools.${position}`, found, namespace) ?? [];
      });
    });
  }

  /** The name that the model knows a tool by, also one that the request no longer declares. */
  nameOf(name: string, namespace?: string | null): string {
    const key = keyOf(name, namespace ?? undefined);
    return this.#tools.get(key)?.name ?? flatName(key);
  }

  /** The client's tool for a name that the model called. */
  declared(name: string): Declared {
    return this.#declared.get(name) ?? { kind: 'function', name };
  }

  #addOne(
    tool: Wire,
    path: string,
    found: boolean,
    namespace?: { name: string; description?: string | null },
  ): string | undefined {
    const kind = tool.type;
    if (lenient.string(kind).startsWith('web_search')) {
      this.webSearch = { tool: searchTool(tool), live: tool.external_web_access !== false };
      return undefined;
    }
    // A hosted tool search has nothing to find, since every declared tool is sent.
    if (kind === TOOL_SEARCH && tool.execution !== 'client') return undefined;
    if (kind !== 'function' && kind !== 'custom' && kind !== TOOL_SEARCH) {
      throw refusal(`${path}.type`, `the gateway cannot serve a tool of the type ${quoted(kind)}.`);
    }
    const fields = checkField(path, toolSchema, kind === TOOL_SEARCH ? { ...tool, name: kind } : tool);
    const key = keyOf(fields.name, namespace?.name);
    const known = this.#tools.get(key);
    if (known) return known.name;

    // `a__b` may be one tool's own name, and also the flat name of `b` in the namespace `a`.
    const name = this.#declared.has(flatName(key)) ? shortName(`${key}\n`) : flatName(key);
    const texts = [namespace?.description, fields.description, fields.format && grammarOf(fields.format)];
    this.#declared.set(name, { kind, name: fields.name, namespace: namespace?.name });
    this.#tools.set(key, {
      name,
      description: texts.filter(Boolean).join('\n\n') || undefined,
      input_schema: kind === 'custom' ? CUSTOM_SCHEMA : schemaOf(fields.parameters, namespace?.name),
      ...(fields.strict && { strict: true }),
      ...(found && { defer_loading: true }),
    });
    return name;
  }
}
