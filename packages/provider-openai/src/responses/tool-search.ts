import type { BlockPart, ContentBlock, ToolNames } from '@turnout/core';
import { lenient, serverToolId, type Wire } from '@turnout/core/kit';

/** The host's own search of the deferred tools, which stands in for one of Anthropic's `tool_search_tool_*`. */
export interface HostedSearch {
  /** The client's name for its search tool. */
  name: string;
  /** The deferred tools as the host gets them, by the client's name. */
  definitions: ReadonlyMap<unknown, Wire>;
  /**
   * The input items of a block of an earlier search, or nothing for any other block. The host wants a search and
   * its output side by side, so both are written at the result.
   */
  itemsOf(block: ContentBlock): Wire[] | undefined;
}

const SERVER_ITEM = { execution: 'server', call_id: null, status: 'completed' };

/** Turns the host's tool searches of one reply into Anthropic's server-tool blocks. */
export class ToolSearches {
  readonly #name: string;
  readonly #names: ToolNames;
  /** The searches that wait for their result, oldest first. The host's own items have no id that pairs them. */
  readonly #open: string[] = [];

  constructor(name: string, names: ToolNames) {
    this.#name = name;
    this.#names = names;
  }

  /** The blocks of a finished `tool_search_call` or `tool_search_output`. */
  blocks(item: Wire): BlockPart[] {
    if (item.type === 'tool_search_call') return [this.#use(item.arguments)];
    const use = this.#open.length === 0 ? [this.#use({})] : [];
    const tool_references = lenient
      .records(item.tools)
      .flatMap((tool) => (tool.type === 'namespace' ? lenient.records(tool.tools) : [tool]))
      .map(({ name }) => ({ type: 'tool_reference', tool_name: this.#names.restore(lenient.string(name)) }));
    const content = { type: 'tool_search_tool_search_result', tool_references };
    const block = { type: 'tool_search_tool_result', tool_use_id: this.#open.shift(), content };
    return [...use, { type: 'block', block }];
  }

  #use(input: unknown): BlockPart {
    const id = serverToolId();
    this.#open.push(id);
    return {
      type: 'block',
      block: { type: 'server_tool_use', id, name: this.#name, input: {} },
      deltas: [{ type: 'input_json_delta', partial_json: JSON.stringify(lenient.record(input)) }],
    };
  }
}

const isSearchUse = ({ type, name }: Wire): boolean =>
  type === 'server_tool_use' && lenient.string(name).startsWith('tool_search');

/** A model may find a tool again. Each find repeats its whole definition, so later ones are left out. */
const MOST_FINDS = 4;

/** The tool search of one request. It is stateful, so use it for only one pass over the history. */
export function hostedSearch(name: string, definitions: HostedSearch['definitions']): HostedSearch {
  const queries = new Map<unknown, Wire>();
  const finds = new Map<unknown, number>();

  function definitionOf({ tool_name }: Wire): Wire | never[] {
    const count = (finds.get(tool_name) ?? 0) + 1;
    finds.set(tool_name, count);
    return count > MOST_FINDS ? [] : (definitions.get(tool_name) ?? []);
  }

  function itemsOf(given: ContentBlock): Wire[] | undefined {
    const block = lenient.record(given);
    if (isSearchUse(block)) {
      queries.set(block.id, lenient.record(block.input));
      return [];
    }
    if (block.type !== 'tool_search_tool_result') return undefined;
    const query = queries.get(block.tool_use_id) ?? {};
    queries.delete(block.tool_use_id);
    const tools = lenient.records(lenient.record(block.content).tool_references).flatMap(definitionOf);
    return [
      { type: 'tool_search_call', ...SERVER_ITEM, arguments: query },
      { type: 'tool_search_output', ...SERVER_ITEM, tools },
    ];
  }
  return { name, definitions, itemsOf };
}
