import { createHash } from 'node:crypto';

/** About that many tokens of text. */
export const words = (tokens, word = 'word') => ` ${word}`.repeat(tokens);

export const tool = (name, tokens = 600, fields = {}) => ({
  name,
  description: words(tokens),
  input_schema: { type: 'object', properties: {} },
  ...fields,
});

/** A call of a tool and its result. */
export const round = (id, name = 'Read', content: unknown = words(2000)) => [
  { role: 'assistant', content: [{ type: 'tool_use', id: `call_${id}`, name, input: {} }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: `call_${id}`, content }] },
];

const blocksIn = (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

/** Puts the cache marker on the last block, as an agent does. */
export function marked(messages, ttl?: string) {
  const last = messages.at(-1);
  const blocks = blocksIn(last.content);
  const block = { ...blocks.at(-1), cache_control: { type: 'ephemeral', ttl } };
  return messages.with(-1, { ...last, content: blocks.with(-1, block) });
}

/** An agent's request after some rounds of tool use. */
export function agent(rounds, { ttl, opening = 'Fix the build.', ...fields }: any = {}) {
  const history = Array.from({ length: rounds }, (_, at) => round(at)).flat();
  return {
    model: 'claude-sonnet-4-5',
    max_tokens: 100,
    system: words(2000, 'rule'),
    tools: [tool('Read'), tool('Bash')],
    messages: marked([{ role: 'user', content: opening }, ...history], ttl),
    ...fields,
  };
}

/**
 * A provider's prefix cache, which shares no code with the inspector. It gives the usage of a request.
 * With `explicit` it caches only a marked prompt and reports writes. Without, it caches all and reports reads.
 */
export function prefixCache({ explicit = true, charsPerToken = 5 } = {}) {
  const expiry = new Map();
  return (body, account = '') => {
    const pieces = [
      ...(body.tools ?? []).filter((item) => !(explicit && item.defer_loading)),
      ...blocksIn(body.system ?? []).filter((block) => !block.text.startsWith('x-anthropic-billing')),
      ...body.messages.flatMap(({ role, content }) => blocksIn(content).map((block) => ({ role, ...block }))),
    ];
    const marker = pieces.findLast((piece) => piece.cache_control)?.cache_control;
    const hash = createHash('sha256').update(`${account} ${body.model}`);
    let total = 0;
    let read = 0;
    for (const { cache_control, ...piece } of pieces) {
      const text = JSON.stringify(piece);
      const key = hash.update(text).copy().digest('hex');
      total += Math.ceil(text.length / charsPerToken);
      if (total < 1024 || (explicit && !marker)) continue;
      if (expiry.get(key) > Date.now()) read = total;
      expiry.set(key, Date.now() + (marker?.ttl === '1h' ? 60 : 5) * 60_000);
    }
    const written = explicit && marker && total >= 1024 ? total - read : 0;
    return {
      input_tokens: total - read - written + 3,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
      output_tokens: 50,
    };
  };
}
