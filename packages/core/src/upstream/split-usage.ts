import type { Usage } from '../spec/messages.ts';

/** An upstream's figures, unchecked. `prompt` includes both cache figures, and `output` the reasoning. */
export interface ReportedUsage {
  prompt?: unknown;
  cacheRead?: unknown;
  cacheWrite?: unknown;
  output?: unknown;
  reasoning?: unknown;
}

function tokens(value: unknown): number {
  return typeof value === 'number' && value > 0 ? value : 0;
}

/** Anthropic's usage, whose three input fields sum to the prompt. The gateway counts what is left out. */
export function splitUsage(reported: ReportedUsage): Partial<Usage> {
  const prompt = tokens(reported.prompt);
  const read = Math.min(tokens(reported.cacheRead), prompt);
  const written = Math.min(tokens(reported.cacheWrite), prompt - read);
  const output = tokens(reported.output);
  const reasoning = tokens(reported.reasoning);
  return {
    ...(prompt > 0 && {
      input_tokens: prompt - read - written,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
    }),
    ...(output > 0 && { output_tokens: output }),
    ...(reasoning > 0 && { output_tokens_details: { thinking_tokens: reasoning } }),
  };
}
