import type { Tool } from '@turnout/core';
import { isRecord, lenient, referencedSchema } from '@turnout/core/kit';

/** References can make a small schema expand without limit, so only this many nodes are visited. */
const MOST_NODES = 200;

/** The one tool that a name means: exactly, else without a special token at its end, else also without case. */
export function toolNamed(tools: readonly Tool[], name: string): Tool | undefined {
  const bare = (name.split('<|', 1)[0] as string).trim();
  const exact = tools.find((tool) => tool.name === name) ?? tools.find((tool) => tool.name === bare);
  if (exact) return exact;
  const lower = bare.toLowerCase();
  const near = tools.filter((tool) => tool.name?.toLowerCase() === lower);
  return near.length === 1 ? near[0] : undefined;
}

const typeOf = (value: unknown): string => (value === null ? 'null' : typeof value);

/** Whether a tool's argument may be null, or a string. True unless the schema rules that out. */
export function mayBe(type: 'null' | 'string', { input_schema }: Tool, argument: string): boolean {
  const root = lenient.record(input_schema);
  let nodes = 0;

  function allows(schema: unknown): boolean {
    if (!isRecord(schema) || ++nodes > MOST_NODES || (type === 'null' && schema.nullable === true)) {
      return true;
    }
    const { allOf, anyOf, oneOf } = schema;
    if (schema.type !== undefined && ![schema.type].flat().includes(type)) return false;
    if ('const' in schema && typeOf(schema.const) !== type) return false;
    if (Array.isArray(schema.enum) && !schema.enum.some((value) => typeOf(value) === type)) return false;
    if (!allows(referencedSchema(schema, root))) return false;
    if (Array.isArray(allOf) && !allOf.every(allows)) return false;
    return [anyOf, oneOf].every((choices) => !Array.isArray(choices) || choices.some(allows));
  }
  return allows(lenient.record(root.properties)[argument]);
}

/** Whether `null` for this argument can only mean that the model left it out. */
export function isNeedlessNull(tool: Tool, argument: string): boolean {
  const required = tool.input_schema?.required;
  return !(Array.isArray(required) && required.includes(argument)) && !mayBe('null', tool, argument);
}

/** Whether some arguments are all ones that the tool has, with none missing that it requires. */
export function fitsTool({ input_schema: schema }: Tool, input: Record<string, unknown>): boolean {
  const properties = lenient.record(schema?.properties);
  const required: unknown[] = Array.isArray(schema?.required) ? schema.required : [];
  return (
    Object.keys(input).every((key) => Object.hasOwn(properties, key)) &&
    required.every((key) => Object.hasOwn(input, String(key)))
  );
}
