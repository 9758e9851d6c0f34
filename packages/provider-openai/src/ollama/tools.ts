import { describeKeywords, lenient, mapSchema, type Wire } from '@turnout/core/kit';

/** The keywords that Ollama shows the model, and those that say nothing of a value. It drops all others. */
const NEEDS_NO_NOTE = /^(type|description|enum|items|anyOf|properties|required|title|definitions|\$.*)$/;

const withNotes = (node: Wire): Wire =>
  describeKeywords(
    node,
    Object.keys(node).filter((key) => !NEEDS_NO_NOTE.test(key)),
  );

/** A Chat Completions body whose tools say in their descriptions what Ollama hides, such as bounds and formats. */
export function withHiddenKeywordsShown(body: Wire): Wire {
  if (!body.tools) return body;
  const tools = lenient.records(body.tools).map((tool) => {
    const given = lenient.record(tool.function);
    return {
      ...tool,
      function: { ...given, parameters: mapSchema(lenient.record(given.parameters), withNotes) },
    };
  });
  return { ...body, tools };
}
