import type { ContentBlock, Provider, Signatures } from '@turnout/core';
import { blocksOf, clientTools, GatewayError, postSse, signatures, upstreamError } from '@turnout/core';

type AcmeEvent =
  | { kind: 'say' | 'fail'; message: string }
  | { kind: 'muse'; message: string; memo?: string }
  | { kind: 'call'; ref: string; name: string; args: unknown }
  | { kind: 'done'; full: boolean; read: number; cached: number; wrote: number };

function toPieces(block: ContentBlock, memos: Signatures): object[] {
  if (block.type === 'text') return [{ kind: 'say', message: block.text }];
  if (block.type === 'tool_use')
    return [{ kind: 'call', ref: block.id, name: block.name, args: block.input }];
  if (block.type === 'tool_result') {
    const pieces = blocksOf(block.content).flatMap((inner) => toPieces(inner, memos));
    return [{ kind: 'result', ref: block.tool_use_id, failed: block.is_error === true, pieces }];
  }
  if (block.type !== 'thinking') return [{ kind: 'say', message: `[${block.type} left out]` }];
  const memo = memos.open(block.signature);
  return memo ? [{ kind: 'muse', memo }] : [];
}

/** `options` is the provider's entry in the config file, without `plugin`. */
export default function acme(options: { baseUrl: string; apiKeyEnv?: string }): Provider {
  const { baseUrl, apiKeyEnv = 'ACME_API_KEY' } = options;
  if (!URL.canParse(baseUrl)) throw new TypeError('baseUrl: expected a URL');
  const url = new URL('/generate', baseUrl);
  const memos = signatures('acme', url.origin);

  return {
    name: 'acme',
    defaults: { contextWindow: 64_000, vision: false },
    async *stream(request, { model, signal }) {
      const key = process.env[apiKeyEnv];
      if (!key) throw new GatewayError(401, `Set ${apiKeyEnv} where the gateway runs.`);
      const functions = clientTools(request).map((tool) => [tool.name, tool.description, tool.input_schema]);
      const turns = [{ role: 'system', content: request.system }, ...request.messages].map((turn) => ({
        speaker: turn.role,
        pieces: blocksOf(turn.content).flatMap((block) => toPieces(block, memos)),
      }));
      const body = { engine: model, limit: request.max_tokens, functions, turns };

      for await (const { data } of postSse(url, { headers: { 'x-acme-key': key }, body, signal })) {
        const event = data as AcmeEvent;
        if (event.kind === 'fail') throw upstreamError(event);
        if (event.kind === 'say') yield { type: 'text', text: event.message };
        else if (event.kind === 'muse') {
          yield { type: 'thinking', text: event.message, signature: event.memo && memos.seal(event.memo) };
        } else if (event.kind === 'call') {
          yield { type: 'tool_call', id: event.ref, name: event.name, arguments: JSON.stringify(event.args) };
        } else if (event.kind === 'done') {
          const { full, read, cached, wrote } = event;
          const usage = {
            input_tokens: read - cached,
            cache_read_input_tokens: cached,
            output_tokens: wrote,
          };
          yield { type: 'finish', reason: full ? 'max_tokens' : 'end_turn', usage };
        }
      }
    },
  };
}
