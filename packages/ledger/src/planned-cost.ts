import { GatewayError, type MessagesRequest, type PlannedCall } from '@turnout/core';
import { isRecord, mergeUsage } from '@turnout/core/kit';
import type { PriceList } from '@turnout/prices';
import { isLocal } from '@turnout/prices/internal';
import { storable } from './row.ts';

const CHARACTERS_PER_TOKEN = 4;
/** An image or a file counts as a large image does, since its bytes say little of its tokens. */
const MEDIA_CHARACTERS = 1600 * CHARACTERS_PER_TOKEN;

function charactersIn(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  if ('type' in value && value.type === 'base64') return MEDIA_CHARACTERS;
  return Object.values(value).reduce((sum: number, inner) => sum + charactersIn(inner), 0);
}

/** The models that the upstream may also run: the advisor and the server-side fallbacks. */
function otherModelsIn({ tools, fallbacks }: MessagesRequest): string[] {
  return [tools, fallbacks]
    .flat()
    .flatMap((entry: unknown) => (isRecord(entry) && typeof entry.model === 'string' ? [entry.model] : []));
}

function unpriced(model: string, currency: string): GatewayError {
  const name = JSON.stringify(storable(model));
  const logMessage = `The model ${name} has no price, so a budget cannot limit it. The operator can add this line to the config, with the real prices in ${currency} for a million tokens: prices: { ${name}: { input: 1, output: 5 } }`;
  // An ARN names the operator's AWS account, which is not for every caller.
  const message = logMessage.replaceAll(/:\d{12}:/g, ':[hidden]:');
  return new GatewayError(402, message, { code: 'model_unpriced', logMessage });
}

/**
 * Roughly what a call's prompt costs if none of it is cached. It throws for a model that would spend money and no
 * budget. A model on the operator's own server needs no price.
 */
export function plannedCost(call: PlannedCall, prices: PriceList): number {
  const { request } = call;
  const characters = charactersIn([request.system, request.tools, request.messages]);
  const usage = mergeUsage({ input_tokens: characters / CHARACTERS_PER_TOKEN });
  const costOf = (model: string): number => {
    const cost = prices.costOf({ ...call, model, usage, estimated: true }, { request });
    if (cost === undefined && !isLocal(call)) throw unpriced(model, prices.currency);
    return cost ?? 0;
  };
  for (const model of new Set(otherModelsIn(request))) costOf(model);
  return costOf(call.model);
}
