import { lenient, type Wire } from '@turnout/core/kit';

const withFields = (model: Wire): Wire => ({
  ...model,
  object: 'model',
  created: Math.floor(Date.parse(lenient.string(model.created_at)) / 1000) || 0,
  owned_by: 'turnout',
});

/**
 * One model, or the list, with the fields of OpenAI's Models API beside Anthropic's. Codex reads its catalog from
 * `models`. That stays empty, since an entry would replace Codex's system prompt.
 */
export function withOpenaiFields(body: Wire): Wire {
  if (!Array.isArray(body.data)) return withFields(body);
  return { ...body, object: 'list', data: lenient.records(body.data).map(withFields), models: [] };
}
