/** Why a turn can fail: what happened, and what to do about it. The first five are the gateway's own refusals. */
export const FAULTS = {
  budget: ['the budget is spent', 'Wait until it renews, or ask the operator to raise it.'],
  unpriced: ['a budget cannot limit a model with no price', 'The operator can state one under "prices".'],
  forbidden: ['the gateway does not allow this request', 'Check which models and tools your token may use.'],
  no_route: ['no route matches the model', 'Check its spelling, or add a route for it.'],
  gateway: ['the gateway refused the request', "The client's error message says why."],
  key: ['the key is missing or was refused', 'Give the provider a valid key.'],
  login: ['Anthropic refused the key or login', "Log in again, or check your API key or the gateway's."],
  credit: ['the account has no credit or quota left', 'Add credit, or give the route a fallback.'],
  denied: [
    'the host does not let this key use the model',
    'Check what the key may do, or pick another model.',
  ],
  no_model: ['the host does not know the model', "Check its spelling, and the provider's base URL."],
  too_large: ['the request is too large for the host', 'Remove large images or files, or compact.'],
  rate_limit: ['the host has reached a rate limit', 'Wait, or add a second key or a fallback.'],
  silent: [
    'the host went silent',
    "Check that it runs. For a slow model, raise idleTimeoutMs and the client's timeout.",
  ],
  unreachable: ['the host cannot be reached', 'Check that it runs, and check the base URL and the proxy.'],
  broke_off: ['the host broke off its answer', "Look at the host's log, and at any proxy on the way."],
  down: ['the host is down or overloaded', 'Try again, or give the route a fallback.'],
  refused: ['the host refused the request', "The client's error message says why."],
} as const;

export type Fault = keyof typeof FAULTS;
