import { mapSchema, referencedSchema, type Schema, without } from '../../helpers/json-schema.ts';

const DEEPEST_REFERENCE = 8;
/** The characters that writing out references may add to one schema. */
const MOST_COPIED = 256 * 1024;

/** The part of `root` that a schema's `$ref` points to. Hosts with a dialect follow no reference to the whole. */
export function targetOf(node: Schema, root: Schema): Schema | undefined {
  return node.$ref === '#' ? undefined : referencedSchema(node, root);
}

/** Whether a schema has a reference to any place but its `$defs`. */
export function refersElsewhere(root: Schema): boolean {
  let found = false;
  mapSchema(root, (node) => {
    found ||= typeof node.$ref === 'string' && !node.$ref.startsWith('#/$defs/');
    return node;
  });
  return found;
}

/** Replaces each `$ref` by its target. Cycles stay references, and so does whatever exceeds `MOST_COPIED`. */
export function inlined(root: Schema): Schema {
  const sizes = new Map<Schema, number>();
  let room: number | undefined;
  let remains = false;
  const expand = (schema: Schema, within: Schema[]): Schema =>
    mapSchema(schema, (node) => {
      if (!('$ref' in node)) return node;
      const target = targetOf(node, root);
      room ??= Math.min(3 * JSON.stringify(root).length, MOST_COPIED);
      if (target && room > 0 && !within.includes(target) && within.length < DEEPEST_REFERENCE) {
        if (!sizes.has(target)) sizes.set(target, JSON.stringify(target).length);
        room -= sizes.get(target) ?? 0;
        const siblings = without(node, (key) => key === '$ref');
        if (room >= 0) return { ...expand(target, [...within, target]), ...siblings };
      }
      remains = true;
      return node;
    });
  const isDefinitions = (key: string): boolean => key === '$defs' || key === 'definitions';
  const expanded = expand(without(root, isDefinitions), []);
  if (room === undefined) return root;
  return remains ? { ...without(root, (key) => !isDefinitions(key)), ...expanded } : expanded;
}
