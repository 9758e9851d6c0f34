type Schema = Record<string, unknown>;

/** One thing that a tool can do: a function of a toolset, or one `command` or `action` of a single tool. */
export interface Action {
  does: string;
  needs?: Record<string, Schema>;
  takes?: Record<string, Schema>;
  /** A member of a toolset that is offered only when the request enables it. */
  off?: boolean;
}

export type Actions = Record<string, Action>;

/** What Claude knows of a dated tool from its training, and another model has to be told. */
export interface Definition {
  description: string;
  input_schema: Schema;
}

export const string = (description: string): Schema => ({ type: 'string', description });
export const integer = (description: string): Schema => ({ type: 'integer', description });
export const number = (description: string): Schema => ({ type: 'number', description });
export const oneOf = (values: string[], description: string): Schema => ({
  ...string(description),
  enum: values,
});

export function integers(length: number, description: string): Schema {
  return { type: 'array', items: { type: 'integer' }, minItems: length, maxItems: length, description };
}

export function asFunction({ does, needs = {}, takes }: Action): Definition {
  const required = Object.keys(needs);
  const properties = { ...needs, ...takes };
  return {
    description: does,
    input_schema: { type: 'object', properties, ...(required.length > 0 && { required }) },
  };
}

/**
 * Several actions as one function, in which the field `selector` picks the action. The schema is flat, because
 * many hosts refuse a union at its root. The description says which fields go with each action.
 */
export function asOneFunction(introduction: string, selector: string, actions: Actions): Definition {
  const fields: Record<string, Schema> = {};
  const lines = Object.entries(actions).map(([name, { does, needs = {}, takes = {} }]) => {
    Object.assign(fields, needs, takes);
    const listed = [...Object.keys(needs), ...Object.keys(takes).map((field) => `optional ${field}`)];
    return `- ${name}${listed.length > 0 ? ` (${listed.join(', ')})` : ''}: ${does}`;
  });
  return asFunction({
    does: `${introduction}\n\nSet "${selector}" to one of these, and give only the fields listed with it:\n${lines.join('\n')}`,
    needs: { [selector]: oneOf(Object.keys(actions), 'What to do.') },
    takes: fields,
  });
}
