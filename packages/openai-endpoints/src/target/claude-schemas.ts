import type { MessagesRequest, Tool } from '@turnout/core';
import {
  isRecord,
  lenient,
  mapSchema,
  outputSchemaOf,
  referencedSchema,
  type Wire,
  withSchemaShown,
} from '@turnout/core/kit';

const MOST_STRICT_TOOLS = 20;
const UNIONS = ['anyOf', 'oneOf', 'allOf'];
/** The keywords that Claude can enforce, or ignores. */
const KEPT = new Set([
  ...'type title description default enum const pattern items anyOf allOf'.split(' '),
  ...'properties required additionalProperties $schema $ref $defs definitions'.split(' '),
]);
const FORMATS = new Set('date-time time date duration email hostname uri ipv4 ipv6 uuid'.split(' '));

/** The schema with some keywords as words in its description, where the model still reads them. */
function described(node: Wire, moves: (key: string, value: unknown) => boolean): Wire {
  const entries = Object.entries(node);
  const moved = entries.filter(([key, value]) => moves(key, value));
  if (moved.length === 0) return node;
  const description = [node.description, JSON.stringify(Object.fromEntries(moved))].filter(Boolean).join(' ');
  return { ...Object.fromEntries(entries.filter(([key, value]) => !moves(key, value))), description };
}

const isBeyondClaude = (key: string, value: unknown): boolean =>
  key === 'format' ? !FORMATS.has(lenient.string(value)) : !KEPT.has(key);

function isRecursive(root: Wire): boolean {
  const isOpen = new Map<unknown, boolean>();
  function leadsBack(node: unknown, depth: number): boolean {
    if (typeof node !== 'object' || node === null) return false;
    // Claude cannot compile a chain of references this long either.
    if (isOpen.has(node) || depth > 512) return isOpen.get(node) !== false;
    isOpen.set(node, true);
    const next = [...Object.values(node), isRecord(node) && referencedSchema(node, root)];
    if (next.some((child) => leadsBack(child, depth + 1))) return true;
    isOpen.set(node, false);
    return false;
  }
  return leadsBack(root, 0);
}

/** The schema as Claude can enforce it. Nothing when that would forbid a right answer, as for an object with any keys. */
function enforceable(schema: Wire): Wire | undefined {
  let fits = !isRecursive(schema);
  const fitted = mapSchema(schema, (node) => {
    if ('oneOf' in node) fits = false;
    const plain = described(node, isBeyondClaude);
    if (![node.type].flat().includes('object') || node.additionalProperties === false) return plain;
    if (node.additionalProperties !== undefined || !node.properties) fits = false;
    return { ...plain, additionalProperties: false };
  });
  return fits ? fitted : undefined;
}

function forClaude(tool: Tool, mayBeStrict: boolean): Tool {
  const { strict, input_schema: given, ...rest } = tool;
  if (!given) return tool;
  // Claude refuses a union at the root.
  if (UNIONS.some((key) => key in given)) {
    return { ...rest, input_schema: described(given, (key) => UNIONS.includes(key)) };
  }
  if (!strict) return tool;
  const input_schema = mayBeStrict ? enforceable(given) : undefined;
  return input_schema ? { ...tool, input_schema } : { ...rest, input_schema: given };
}

/** The request with schemas that Claude takes. An output schema that it cannot enforce becomes an instruction. */
export function withClaudeSchemas(given: MessagesRequest): MessagesRequest {
  let strict = 0;
  const tools = given.tools?.map((tool) => forClaude(tool, !tool.strict || ++strict <= MOST_STRICT_TOOLS));
  const request = tools ? { ...given, tools } : given;
  const asked = outputSchemaOf(request);
  if (!asked) return request;
  const schema = enforceable(asked);
  const { format, ...others } = request.output_config ?? {};
  if (schema) return { ...request, output_config: { ...others, format: { type: 'json_schema', schema } } };
  return { ...withSchemaShown(request), output_config: Object.keys(others).length > 0 ? others : undefined };
}
