import type { Usage } from '@turnout/core';

/** A caller may choose the id, and patterns are tried on it. No real one is longer. */
export const LONGEST_ID = 256;

/** Where a call goes. A `usage` event and a planned call have these fields, and can be passed as they are. */
export interface Destination {
  /** The upstream's id of the model. */
  model: string;
  /** The provider's own name, such as `openai-chat`. */
  provider?: string;
  /** The provider's preset, which names the seller behind a proxy or a private endpoint. */
  preset?: string;
  host?: string;
  /** Some sellers and regions are known only by the path. */
  url?: string;
  /** The id that the route was matched by. It prices a deployment, whose own name says nothing of its model. */
  routedModel?: string;
}

/** What a price depends on. A `usage` event can be passed as it is. */
export interface PricedCall extends Destination {
  usage: Usage;
  /** The category of each attempt that Claude declined, in order. */
  declined?: readonly (string | null)[];
  /** The gateway counted the tokens, since the upstream did not. */
  estimated?: boolean;
  /** The call ended early, so its counts may be too low. */
  partial?: boolean;
}

export interface Charge {
  cost: number;
  /** The counts or the price are the gateway's best guess. */
  estimated: boolean;
}
