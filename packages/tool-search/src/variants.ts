import type { Tool } from '@turnout/core';
import { searchByWords } from './bm25.ts';
import type { Budget } from './budget.ts';
import { searchByRegex } from './regex.ts';

/** One of Anthropic's search tools. */
export interface Variant {
  /** The tool's usual name, and its type without the date. */
  name: string;
  argument: string;
  description: string;
  mostChars: number;
  search(query: string, tools: readonly Tool[], budget: Budget): Promise<Tool[]>;
}

const VARIANTS: readonly Variant[] = [
  {
    name: 'tool_search_tool_regex',
    argument: 'pattern',
    description:
      'A regular expression, such as "weather" or "(get|list).*issue". Case is ignored. No lookaround or back-references.',
    mostChars: 200,
    search: searchByRegex,
  },
  {
    name: 'tool_search_tool_bm25',
    argument: 'query',
    description: 'A few words that say what the tool should do.',
    mostChars: 500,
    search: searchByWords,
  },
];

const PURPOSE =
  'You have more tools than those listed. This searches their names, descriptions and arguments, and loads the ' +
  'best matches, which you can then call. Search before you say that you have no tool for a task.';

export function variantOf({ type }: Tool): Variant | undefined {
  return type ? VARIANTS.find(({ name }) => type.startsWith(name)) : undefined;
}

/** The plain tool that the model gets in place of a search tool. */
export function plainTool({ name, cache_control }: Tool, variant: Variant): Tool {
  const { argument, description, mostChars } = variant;
  const property = { type: 'string', description: `${description} At most ${mostChars} characters.` };
  const limit = { type: 'integer', description: 'The most tools to load. Leave it out to get the best few.' };
  return {
    name: name ?? variant.name,
    description: PURPOSE,
    input_schema: { type: 'object', properties: { [argument]: property, limit }, required: [argument] },
    ...(cache_control ? { cache_control } : {}),
  };
}
