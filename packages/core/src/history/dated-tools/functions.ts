import { GatewayError } from '../../spec/errors.ts';
import type { Tool } from '../../spec/messages.ts';
import { defined } from '../../spec/values.ts';
import { asFunction, type Definition, number, string } from './action.ts';
import { ACTIONS, computer, FIRST_ACTIONS, ZOOM_ACTIONS } from './computer.ts';
import { editor, memory } from './files.ts';
import { familyOf, membersOf } from './toolsets.ts';

function bash(): Definition {
  return asFunction({
    does:
      'Runs a command in a bash shell, and gives its output. The shell stays open, so the working directory and ' +
      'the variables carry over. Avoid commands that wait for input or print a great deal. Give either command or restart.',
    takes: {
      command: string('The command to run.'),
      restart: { type: 'boolean', description: 'Set it to true, with no command, to start a new shell.' },
    },
  });
}

function wait({ max_wait_seconds: limit }: Tool): Definition {
  const most = typeof limit === 'number' ? ` One wait lasts at most ${limit} seconds.` : '';
  return asFunction({
    does: `Waits until a tool call that is still running has a result. Use it when you have nothing else to do.${most}`,
    takes: { timeout_seconds: number('Stop waiting after this many seconds.') },
  });
}

const OLD_EDITOR = { insertField: 'new_str', undo: true };

/** The dated tools that the client runs, by type: the usual name, and the definition. */
const DATED = new Map<unknown, [name: string, define: (tool: Tool) => Definition]>([
  ['memory_20250818', ['memory', memory]],
  ['bash_20241022', ['bash', bash]],
  ['bash_20250124', ['bash', bash]],
  ['text_editor_20241022', ['str_replace_editor', (tool) => editor(tool, OLD_EDITOR)]],
  ['text_editor_20250124', ['str_replace_editor', (tool) => editor(tool, OLD_EDITOR)]],
  [
    'text_editor_20250429',
    ['str_replace_based_edit_tool', (tool) => editor(tool, { insertField: 'new_str' })],
  ],
  [
    'text_editor_20250728',
    ['str_replace_based_edit_tool', (tool) => editor(tool, { insertField: 'insert_text' })],
  ],
  ['computer_20241022', ['computer', (tool) => computer(tool, FIRST_ACTIONS)]],
  ['computer_20250124', ['computer', (tool) => computer(tool, ACTIONS)]],
  ['computer_20251124', ['computer', (tool) => computer(tool, tool.enable_zoom ? ZOOM_ACTIONS : ACTIONS)]],
  ['wait_20261101', ['wait', wait]],
]);

export const isCustom = (tool: Tool): boolean => (tool.type ?? 'custom') === 'custom';
const isDated = (tool: Tool): boolean => DATED.has(tool.type) || familyOf(tool) !== undefined;
/** Whether a dated tool has the description and the schema that make it a function. */
const isDescribed = (tool: Tool): boolean =>
  isDated(tool) && Boolean(tool.name && tool.description && tool.input_schema);

/** A described tool without its dated `type`, which a host would refuse beside a schema. */
export function asPlainFunction(tool: Tool): Tool {
  if (!isDescribed(tool)) return tool;
  const { type, ...plain } = tool;
  return plain;
}

/** Whether the model gets the tool as one function of the same name. */
export function isOneFunction(tool: Tool): boolean {
  return isCustom(tool) || DATED.has(tool.type);
}

/** Other protocols have no field for examples, so they go into the description. */
function withExamplesInText(tool: Tool): Tool {
  if (tool.input_examples === undefined || !isCustom(tool)) return tool;
  const { input_examples: examples, ...rest } = tool;
  if (!Array.isArray(examples) || examples.length === 0) return rest;
  const description = `${tool.description ?? ''}\n\nExamples of input: ${JSON.stringify(examples)}`;
  return { ...rest, description: description.trimStart() };
}

function functionsOf(tool: Tool): Tool[] {
  const dated = DATED.get(tool.type);
  if (!dated) return membersOf(tool) ?? [];
  const [usualName, define] = dated;
  const { name = usualName, cache_control, defer_loading, input_examples, removed } = tool;
  const kept = defined({ cache_control, defer_loading, input_examples, removed });
  return [withExamplesInText({ name, ...define(tool), ...kept })];
}

/**
 * Makes a function, with a description and a schema, of each dated tool that the client runs. The function keeps its
 * `type` until `asPlainFunction`, so that a middleware can tell what it is. A server tool stays as it is. With nothing
 * to change it returns the same array.
 */
export function asFunctions(tools: Tool[], isClaimed: (tool: Tool) => boolean = () => false): Tool[] {
  const needsSchema = (tool: Tool): boolean => isDated(tool) && !isDescribed(tool);
  if (!tools.some((tool) => tool.input_examples !== undefined || needsSchema(tool))) return tools;
  const names = new Set(tools.filter((tool) => isCustom(tool) || isDescribed(tool)).map(({ name }) => name));
  const types = new Set<unknown>();
  return tools.flatMap((tool, index) => {
    if (!needsSchema(tool)) return withExamplesInText(tool);
    if (isClaimed(tool)) return tool;
    // A repeated dated tool would add kilobytes to the prompt for a few bytes of request.
    if (types.has(tool.type)) throw new GatewayError(400, `tools.${index}: ${tool.type} is listed twice.`);
    types.add(tool.type);
    const functions = functionsOf(tool);
    for (const { name } of functions) {
      if (names.has(name)) {
        throw new GatewayError(
          400,
          `tools.${index}: ${tool.type} needs the name ${name}, which another tool has.`,
        );
      }
      names.add(name);
    }
    return functions.map((described) => ({ type: tool.type, ...described }));
  });
}
