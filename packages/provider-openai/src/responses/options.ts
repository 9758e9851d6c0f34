import type { ProviderOptions } from '@turnout/core';

/** The options that every host of the Responses protocol takes. */
export interface ResponsesOptions extends ProviderOptions {
  /** Where the system text goes. Default: a `developer` message from GPT-6.2 on, else `instructions`. */
  systemAs?: 'instructions' | 'developer';
  /** The summary of its reasoning that the model is asked for, as thinking text. Default: `auto`. */
  reasoningSummary?: 'auto' | 'concise' | 'detailed' | false;
  /** Whether a tool that tool search found goes into the input, so that the cache holds. Default: from GPT-5.4 on. */
  toolSearch?: boolean;
  /** Whether the host has OpenAI's web search. Default: true. */
  webSearch?: boolean;
}
