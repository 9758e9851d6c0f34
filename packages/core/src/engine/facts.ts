import * as v from 'valibot';
import { factsSchema } from '../options/facts.ts';
import { withoutWindowSuffix } from '../helpers/model-pattern.ts';
import { redact } from '../helpers/redact.ts';
import type { ModelFacts } from '../spec/facts.ts';
import type { Provider } from '../spec/provider.ts';
import type { Target } from '../spec/routes.ts';
import { defined, ignore, isPromise, messageOf } from '../spec/values.ts';
import { providerFault } from '../messages/plugin-faults.ts';
import { discovered } from './discovery.ts';

function modelFacts(provider: Provider, model: string, routedModel: string): ModelFacts | undefined {
  try {
    const facts = provider.model?.(model, routedModel);
    if (isPromise(facts)) Promise.resolve(facts).catch(ignore);
    v.parse(factsSchema, facts, { abortEarly: true });
    return facts;
  } catch (error) {
    const path = v.isValiError(error) && v.getDotPath(error.issues[0]);
    throw providerFault(
      provider.name,
      `failed in model(): ${path ? `${path}: ` : ''}${redact(messageOf(error))}`,
    );
  }
}

/** What the operator stated of a model: on the route, else in the provider's options. */
export function statedOf(target: Target, model: string): ModelFacts {
  const { provider, contextWindow, maxOutputTokens, efforts, vision } = target;
  return {
    ...defined(provider.stated?.(model)),
    ...defined({ contextWindow, maxOutputTokens, efforts, vision }),
  };
}

/** The facts of a model on a target: as stated, else as the host says, else as the provider's table has them. */
export function factsOf(target: Target, model: string, routedModel: string): ModelFacts {
  const { provider } = target;
  return {
    ...provider.defaults,
    ...defined(modelFacts(provider, model, withoutWindowSuffix(routedModel))),
    ...discovered(provider, model),
    ...statedOf(target, model),
  };
}
