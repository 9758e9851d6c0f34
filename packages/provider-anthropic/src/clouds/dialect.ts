import { blocksOf, type MessagesRequest } from '@turnout/core';
import { isThinking } from '@turnout/core/kit';
import type { HeaderMap } from './cloud.ts';

export const FIRST_VERSION = '2023-06-01';
const NEWER_VERSIONS = new Set(['2026-10-21']);

/** Bedrock and Vertex have tool search under a beta of its own. */
export const RENAMED_BETAS = new Map([['advanced-tool-use-2025-11-20', 'tool-search-tool-2025-10-19']]);

/** The client's API version, if it is a newer one that the clouds have and that takes this body. */
export function newerVersion(body: MessagesRequest, headers: HeaderMap): string | undefined {
  const version = headers['anthropic-version'] ?? '';
  const samples = (body.temperature ?? body.top_p ?? body.top_k) !== undefined;
  return NEWER_VERSIONS.has(version) && !samples ? version : undefined;
}

/** For a model that lacks the top-level `cache_control`: the same mark, on the last block that can have one. */
export function withMarkOnLastBlock(request: MessagesRequest): MessagesRequest {
  const { cache_control, ...body } = request;
  const last = request.messages.at(-1);
  if (!cache_control || !last) return body;
  const blocks = blocksOf(last.content);
  const index = blocks.findLastIndex((block) => !isThinking(block));
  const content = blocks.map((block, at) =>
    at === index && !block.cache_control ? { ...block, cache_control } : block,
  );
  return { ...body, messages: request.messages.with(-1, { ...last, content }) };
}
