import { blocksOf, type MessagesRequest, type Tool } from '@turnout/core';
import { lenient, type Wire } from '@turnout/core/kit';

/** The most that a search reads of one text, and the most texts and schemas of one tool. These keep each step short. */
const [MOST_CHARS, MOST_TEXTS, MOST_SCHEMAS] = [2048, 256, 512];

/** The names that the history has found, added or called, in that order, and then the one that `tool_choice` forces. */
function namesInUse({ messages, tool_choice }: MessagesRequest): Set<unknown> {
  const names = new Set<unknown>();
  for (const block of messages.flatMap(({ content }) => blocksOf(content))) {
    const inner = block.type === 'tool_result' ? blocksOf(block.content) : [];
    for (const item of inner) if (item.type === 'tool_reference') names.add(item.tool_name);
    if (block.type === 'tool_use') names.add(block.name);
    if (block.type === 'tool_addition') names.add(lenient.record(block.tool).name);
    // These tools were found by a search tool that this request does not offer.
    if (block.type !== 'tool_search_tool_result') continue;
    for (const found of lenient.records(lenient.record(block.content).tool_references)) {
      names.add(found.tool_name);
    }
  }
  return names.add(tool_choice?.name);
}

/** The deferred tools of one request. */
export class Catalog {
  readonly #deferred: Map<unknown, Tool>;

  constructor(tools: readonly Tool[]) {
    // A tool with no schema is a server tool, which stays with whoever runs it.
    const deferred = tools.filter((tool) => tool.defer_loading && tool.input_schema);
    this.#deferred = new Map(deferred.map((tool) => [tool.name, tool]));
  }

  get searchable(): Tool[] {
    return [...this.#deferred.values()].filter((tool) => !tool.removed);
  }

  /**
   * The request with only the deferred tools that are in use. They come last, so that finding one moves no other tool.
   */
  loadedFor(request: MessagesRequest): MessagesRequest {
    const others = (request.tools ?? []).filter(({ name }) => !this.#deferred.has(name));
    const found = [...namesInUse(request)].flatMap((name) => this.#deferred.get(name) ?? []);
    return { ...request, tools: [...others, ...found] };
  }
}

/** The schemas within a schema, other than its properties. Pydantic and Zod put nested arguments in these. */
function partsOf({ items, anyOf, oneOf, allOf, $defs, definitions }: Wire): Wire[] {
  const named = [$defs, definitions].flatMap((each) => Object.values(lenient.record(each)));
  return lenient.records([items, anyOf, oneOf, allOf, named].flat());
}

/** What a search reads: a tool's name, then its description, then the names and descriptions of its arguments. */
export function textsOf({ name, description, input_schema }: Tool): string[] {
  const texts: unknown[] = [name, description];
  const schemas = [lenient.record(input_schema)];
  for (const schema of schemas) {
    for (const [key, property] of Object.entries(lenient.record(schema.properties))) {
      if (texts.length >= MOST_TEXTS) break;
      const argument = lenient.record(property);
      texts.push(key, argument.description);
      schemas.push(argument);
    }
    if (schemas.length < MOST_SCHEMAS) schemas.push(...partsOf(schema).slice(0, MOST_SCHEMAS));
  }
  return texts.map((text) => lenient.string(text).slice(0, MOST_CHARS)).filter(Boolean);
}
