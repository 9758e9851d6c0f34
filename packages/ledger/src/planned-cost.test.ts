import { expect, test } from '@jest/globals';
import { priceList } from '@turnout/prices';
import { ask } from '../../tests/kit.ts';
import { plannedCost } from './planned-cost.ts';

test('the account in an ARN with no price reaches the log, and not the caller', () => {
  const model = 'arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/x';
  const call = { model, routedModel: 'team', provider: 'anthropic', preset: 'bedrock', request: ask() };
  expect(() => plannedCost(call, priceList())).toThrow(
    expect.objectContaining({
      message: expect.not.stringContaining('123456789012'),
      logMessage: expect.stringContaining(model),
    }),
  );
});
