// Reads the official SDK's declarations, so that tests notice what a new version of it adds.
import { readFileSync } from 'node:fs';

const read = (path) =>
  readFileSync(
    new URL(`../../node_modules/@anthropic-ai/sdk/resources/${path}/messages.d.ts`, import.meta.url),
    'utf8',
  );
const source = read('messages') + read('beta/messages');

/** The fields of an interface, by name, each with its type and whether it is required. */
export function fieldsOf(name) {
  const start = source.indexOf(`\nexport interface ${name} {`);
  if (start < 0) throw new Error(`The SDK has no interface ${name}`);
  const body = source.slice(start, source.indexOf('\n}', start));
  const fields = [...body.matchAll(/^ {4}(\w+)(\??): (.*)$/gm)];
  return Object.fromEntries(
    fields.map(([, field, optional, type]) => [field, { type, required: !optional }]),
  );
}

const namesIn = (type) => type.match(/\b(?!Array\b)[A-Z]\w+/g);
const membersOf = (union) => namesIn(new RegExp(`^export type ${union} = (.*)`, 'm').exec(source)[1]);
const typesOf = (names) =>
  names.flatMap((name) => [...fieldsOf(name).type.type.matchAll(/'(\w+)'/g)].map(([, type]) => type));
const keysOf = (prefix, ...names) =>
  names.flatMap((name) => Object.keys(fieldsOf(name)).map((key) => prefix + key));

/** Every request field, tool type and block, named as in docs/reference/api.md. */
export function inventory() {
  const tools = typesOf([...membersOf('ToolUnion'), ...membersOf('BetaToolUnion')]);
  const blocks = typesOf([
    ...membersOf('ContentBlockParam'),
    ...membersOf('BetaContentBlockParam'),
    ...namesIn(fieldsOf('BetaToolResultBlockParam').content.type),
  ]);
  const fields = [
    ...[
      ...source.matchAll(/^export interface Message(?:CreateParamsBase|CountTokensParams) \{[^]*?^\}/gm),
    ].flatMap(([body]) => body.match(/(?<=^ {4})\w+(?=\??:)/gm)),
    ...keysOf('output_config.', 'BetaOutputConfig'),
    ...keysOf('tools[].', 'BetaTool'),
    ...keysOf('messages[].', 'BetaSystemMessageParam'),
  ];
  return [...new Set([...fields, ...tools, ...blocks])];
}

/** The interfaces that a type may be, through any unions and aliases. */
function interfacesIn(type) {
  return (namesIn(type.replace(/\w+API\./g, '')) ?? []).flatMap((name) => {
    const alias = new RegExp(`^export type ${name} = (.*)`, 'm').exec(source);
    if (alias) return interfacesIn(alias[1]);
    return source.includes(`\nexport interface ${name} {`) ? [name] : [];
  });
}

/** The required fields of the interface that the SDK declares inside the namespace of another. */
function missingNested(value, owner, name) {
  const start = source.indexOf(`interface ${name} {`, source.indexOf(`namespace ${owner} {`));
  const fields = source.slice(start, source.indexOf('}', start)).match(/(?<=^ {8})\w+(?=:)/gm);
  return fields.filter((field) => !(field in value)).map((field) => `${owner}.${name}.${field}`);
}

/** The fields that the SDK's `type` requires and a value lacks, at any depth, each as `Interface.field`. */
export function missingFields(value, type) {
  if (typeof value !== 'object' || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => missingFields(item, type));
  const nested = /^(\w+Event)\.(\w+);$/.exec(type);
  if (nested) return missingNested(value, nested[1], nested[2]);
  const choices = interfacesIn(type);
  const name =
    choices.length === 1 ? choices[0] : choices.find((choice) => typesOf([choice]).includes(value.type));
  if (!name) return [];
  return Object.entries(fieldsOf(name)).flatMap(([field, declared]) => {
    if (field in value) return missingFields(value[field], declared.type);
    return declared.required ? [`${name}.${field}`] : [];
  });
}
