import { IncomingMessage } from 'node:http';
import { EFFORTS } from '../helpers/effort.ts';
import * as v from 'valibot';
import { LONGEST_TIMER_MS } from '../spec/limits.ts';
import { HEADER_NAME, HEADER_VALUE, isPromise, isRecord } from '../spec/values.ts';

export const effortSchema = v.picklist(EFFORTS);
/** YAML reads `128k`, `128,000` and `30s` as text. */
const numberSchema = v.number(({ input, received, message }) =>
  typeof input === 'string' && /^\d/.test(input)
    ? `expected a number of digits alone, with no unit, separator or quotes, not ${received}`
    : message,
);
export const positiveInteger = v.pipe(numberSchema, v.integer('expected a whole number'), v.minValue(1));
export const modelPatternSchema = v.union(
  [
    v.pipe(v.string(), v.nonEmpty('expected a model id')),
    v.custom<RegExp>((value) => isRecord(value) && 'exec' in value),
  ],
  'expected a model id, a glob or a RegExp',
);
/** The `models` filter that every middleware takes. */
export const modelsSchema = v.optional(v.union([modelPatternSchema, v.array(modelPatternSchema)]));

export const millisecondsSchema = v.pipe(
  positiveInteger,
  v.maxValue(LONGEST_TIMER_MS, 'expected at most 2147483647 ms, which is 24 days'),
);

export const loggerSchema = v.object({
  debug: v.function(),
  info: v.function(),
  warn: v.function(),
  error: v.function(),
});

/** A forgotten `await` would otherwise pass for no options at all, and so for no token. */
const NOT_AWAITED = 'it is a promise. Await it first.';

const SHELL_VARIABLE = /\$\{\w+(:?[-?][^}]{0,200})?\}|(^|\s)\$[A-Z_][A-Z\d_]*$/;
/** How other tools' configs name a variable. */
const OTHER_VARIABLE =
  /^(Bearer )?(\$\{.*\}|\$\(.*\)|\{env:\w+\}|(os\.environ\/|process\.env\.|\$?env:)\w+)$/i;
/** How docs mark the place of a key. A local server takes any key, so only a token is refused for this. */
const PLACEHOLDER = /^(Bearer )?(\{\{.*\}\}|%[A-Z_]\w*%|<[\w -]+>)$/i;
const NOT_EXPANDED =
  'variables are not expanded here. Write the value, or name the variable in apiKeyEnv or tokenEnv.';

/** Refuses a value that looks like `${NAME}`. Variables are not expanded, so it would be sent literally. */
export const notAVariable = v.check<string, string>(
  (text) => !SHELL_VARIABLE.test(text) && !OTHER_VARIABLE.test(text),
  NOT_EXPANDED,
);

/** Text that travels in a header. The errors do not quote it, since it may be a secret. */
const headerValueSchema = v.pipe(
  v.string('expected a string: put the value in quotes'),
  v.regex(HEADER_VALUE, 'expected ASCII on one line, with no curly quotes, long dashes or accents'),
  notAVariable,
);

/** A provider's key. It is trimmed before use, since one from a file ends with a newline. */
export const keySchema = v.pipe(
  v.string('expected a string: put the value in quotes'),
  v.trim(),
  headerValueSchema,
);

/** A token that the gateway checks. A placeholder is refused, since anyone could guess it. */
export const secretSchema = v.pipe(
  keySchema,
  v.check((text) => !PLACEHOLDER.test(text), NOT_EXPANDED),
);

export const headersSchema = v.record(
  v.pipe(v.string(), v.regex(HEADER_NAME, 'expected the name of a header, with no spaces')),
  headerValueSchema,
);

/** Like `v.strictObject`, but its error lists the keys that exist. */
export function optionsSchema<const T extends v.ObjectEntries>(
  entries: T,
): v.StrictObjectSchema<T, v.ErrorMessage<v.StrictObjectIssue>> {
  return v.strictObject(entries, (issue) => {
    if (issue.expected === 'Object') return `expected an object, not ${issue.received}`;
    if (issue.expected !== 'never') return 'this key is required';
    // In YAML's `{ }` a comma ends a value, so `128,000` produces a stray key `000`.
    const hint = /^\d+$/.test(String(issue.input)) ? '. If a number has a comma in it, remove the comma' : '';
    return `unknown key; the keys are ${Object.keys(entries).join(', ')}${hint}`;
  });
}

/** An options error, with the path apart so that a config loader can put its own in front. */
export class OptionsError extends TypeError {
  readonly path: string;
  readonly problem: string;
  /** The schema that refused the options. `turnout schema` learns a plugin's options from it. */
  readonly schema: v.GenericSchema | undefined;

  constructor(owner: string, path: string, problem: string, schema?: v.GenericSchema) {
    super(`${owner}: ${path ? `${path}: ` : ''}${problem}`);
    this.path = path;
    this.problem = problem;
    this.schema = schema;
  }
}

/** Checks options once, at mount. The error names the owner, the key and the value. */
export function checkOptions<T extends v.GenericSchema>(
  owner: string,
  schema: T,
  options: unknown,
): v.InferOutput<T> {
  if (isPromise(options)) throw new OptionsError(owner, '', NOT_AWAITED, schema);
  if (options instanceof IncomingMessage) {
    throw new OptionsError(owner, '', `it was mounted without being called. Write ${owner}().`);
  }
  const result = v.safeParse(schema, options, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new OptionsError(owner, v.getDotPath(issue) ?? '', issue.message, schema);
}
