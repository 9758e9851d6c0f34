import * as v from 'valibot';
import { factsSchema } from './facts.ts';
import { checkOptions } from './options.ts';
import type { Provider } from '../spec/provider.ts';

export const providerSchema = v.object(
  {
    name: v.pipe(v.string(), v.nonEmpty()),
    stream: v.function('expected an async generator: async *stream(request, context)'),
    defaults: factsSchema,
    model: v.optional(v.function()),
    stated: v.optional(v.function()),
    discover: v.optional(v.function()),
    count: v.optional(v.function()),
    describe: v.optional(v.function()),
  },
  'expected a provider: { name, async *stream(request, context) }',
);

/**
 * Checks the shape of a provider, and gives its methods their types.
 *
 * @example
 * const shout = defineProvider({
 *   name: 'shout',
 *   async *stream() {
 *     yield { type: 'text', text: 'HELLO' };
 *     yield { type: 'finish', reason: 'end_turn' };
 *   },
 * });
 */
export function defineProvider(provider: Provider): Provider {
  checkOptions('defineProvider', providerSchema, provider);
  return provider;
}
