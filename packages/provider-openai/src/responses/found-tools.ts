import { blocksOf, type ClientTool, type ContentBlock } from '@turnout/core';
import { lenient, type PairedTurn } from '@turnout/core/kit';

const SEARCH_TOOL = /tool_?search|search_?tools/i;

/** For each kind of evidence that a tool was found, the index of the first turn that has it, by tool name. */
interface Traces {
  found: Map<unknown, number>;
  /** Named in the query of a search whose result has no references, as after context editing. */
  sought: Map<unknown, number>;
  called: Map<unknown, number>;
  /** The first search whose result has no references. */
  blankSearch: number;
}

function note(places: Map<unknown, number>, name: unknown, at: number): void {
  if (!places.has(name)) places.set(name, at);
}

function tracesIn(turns: readonly PairedTurn[]): Traces {
  const traces: Traces = { found: new Map(), sought: new Map(), called: new Map(), blankSearch: Infinity };
  for (const [at, turn] of turns.entries()) {
    const fruitful = new Set<string>();
    const read = (block: ContentBlock): void => {
      if (block.type === 'tool_addition') note(traces.found, lenient.record(block.tool).name, at);
      else if (block.type === 'tool_result') {
        for (const item of blocksOf(block.content)) {
          if (item.type !== 'tool_reference') continue;
          note(traces.found, item.tool_name, at);
          fruitful.add(block.tool_use_id);
        }
      } else if (block.type === 'tool_use') {
        note(traces.called, block.name, at);
        if (fruitful.has(block.id) || !SEARCH_TOOL.test(block.name)) return;
        traces.blankSearch = Math.min(traces.blankSearch, at);
        for (const word of JSON.stringify(block.input).split(/[^\w-]/, 256)) note(traces.sought, word, at);
      }
    };
    if (turn.role === 'assistant') turn.results.forEach(read);
    turn.blocks.forEach(read);
  }
  return traces;
}

/** The names of the tools that the client has added or found by itself. */
export function referencedNames(turns: readonly PairedTurn[]): ReadonlyMap<unknown, number> {
  return tracesIn(turns).found;
}

/**
 * The deferred tools, by the index of the turn after which the model gets them. That index depends only on earlier
 * history, so finding a tool only appends to the prompt. A tool that was never found stays hidden, as on Claude.
 */
export function placeFoundTools(
  deferred: readonly ClientTool[],
  turns: readonly PairedTurn[],
): Map<number, ClientTool[]> {
  if (deferred.length === 0) return new Map();
  const { found, sought, called, blankSearch } = tracesIn(turns);
  const places = new Map<number, ClientTool[]>();
  for (const tool of deferred) {
    const { name } = tool;
    const at = found.get(name) ?? sought.get(name) ?? Math.min(blankSearch, called.get(name) ?? Infinity);
    const tools = places.get(at);
    if (tools) tools.push(tool);
    else if (at !== Infinity) places.set(at, [tool]);
  }
  return places;
}
