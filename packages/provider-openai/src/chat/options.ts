import type { ModelFacts, ProviderOptions } from '@turnout/core';
import {
  checkOptions,
  defined,
  endpointUrl,
  OptionsError,
  optionsSchema,
  schemas,
  type UpstreamHost,
} from '@turnout/core/kit';
import * as v from 'valibot';
import { openaiFacts } from '../shared/models.ts';
import { type ChatDialect, DEFAULTS, type Dialect, type HostFacts } from './dialect.ts';
import { isSwitch } from './effort.ts';
import { type Manner, PRESETS, type Preset, type PresetName } from './presets.ts';

export interface OpenaiChatOptions extends ProviderOptions, ChatDialect, HostFacts {
  /** The host, which gives the other options their defaults. Default: the hosted one at `baseUrl`, if any. */
  preset?: PresetName;
}

const flag = v.optional(v.boolean());
const schema = optionsSchema({
  ...schemas.provider,
  preset: v.optional(v.picklist(Object.keys(PRESETS))),
  maxTokensField: v.optional(v.picklist(['max_tokens', 'max_completion_tokens'])),
  replayReasoning: v.optional(v.picklist(['auto', 'always', 'inline', 'never'])),
  effortField: v.optional(
    v.picklist([
      'reasoning_effort',
      'reasoning',
      'thinking',
      'enable_thinking',
      'chat_template_kwargs',
      'none',
    ]),
  ),
  lateSystem: v.optional(v.picklist(['user', 'system', 'developer'])),
  structuredOutput: v.optional(v.picklist(['json_schema', 'json_object', 'prompt'])),
  keyHeader: v.optional(v.picklist(['authorization', 'api-key'])),
  pdf: flag,
  promptCacheKey: flag,
  streamUsage: flag,
  strictTools: flag,
  strictTurns: flag,
  cacheControl: flag,
  namedToolChoice: flag,
  singleToolCall: flag,
  nullContent: flag,
});

function isAt({ baseUrl, origins }: Preset, url: string): boolean {
  const { origin } = new URL(url);
  return origins?.test(origin) || (baseUrl !== undefined && new URL(baseUrl).origin === origin);
}

function presetNameOf({ preset, baseUrl }: OpenaiChatOptions): PresetName | undefined {
  if (preset || !baseUrl) return preset ?? 'openai';
  // A local port says nothing of the server behind it, so only hosted presets are known by their address.
  const names = Object.keys(PRESETS) as PresetName[];
  return names.find(
    (name) => PRESETS[name].apiKeyEnv && PRESETS[name].baseUrl && isAt(PRESETS[name], baseUrl),
  );
}

export interface Host {
  url: string;
  /** The preset that was named, or that is at `baseUrl`. */
  preset: PresetName | undefined;
  /** The preset's own key, and the address that may get it. */
  key: Pick<UpstreamHost, 'apiKeyEnv' | 'home'>;
  /** The dialect for a model. With no id, the host's own. */
  dialectOf(model?: string): Dialect;
  /** What holds for every model of the host. */
  facts: ModelFacts;
  /** What the preset or OpenAI's table knows of a model. */
  lookUp(this: void, model: string): ModelFacts | undefined;
}

/** The options over their preset. A preset's key goes to the preset's own address, and to no other. */
export function hostOf(options: OpenaiChatOptions): Host {
  checkOptions('openaiChat', schema, options);
  const name = presetNameOf(options);
  const preset = name ? PRESETS[name] : {};
  const baseUrl = options.baseUrl ?? preset.baseUrl;
  if (!baseUrl) {
    throw new OptionsError(
      'openaiChat',
      'baseUrl',
      'this preset needs one, such as https://NAME.openai.azure.com/openai/v1',
    );
  }
  const stated = defined(options);
  const familiesOf = (model = ''): Manner[] =>
    (preset.families ?? []).filter(([ids]) => ids.test(model)).map(([, manner]) => manner);
  const dialectOf = (model?: string): Dialect =>
    Object.assign({}, DEFAULTS, preset, ...familiesOf(model), stated);
  const { effortField } = dialectOf();
  const { pdf, strictTurns } = preset;
  const home = isAt(preset, baseUrl) ? baseUrl : preset.baseUrl;
  return {
    url: endpointUrl(baseUrl, '/chat/completions'),
    preset: name,
    key: home ? { apiKeyEnv: preset.apiKeyEnv, home } : {},
    dialectOf,
    // A switch takes every level, and `none` must reach it to turn it off.
    facts: {
      ...defined({ pdf, strictTurns }),
      ...(isSwitch(effortField) && { efforts: schemas.effort.options }),
      ...preset.facts,
    },
    lookUp(model) {
      const rows = [preset.modelFacts?.(model), ...familiesOf(model).map(({ facts }) => facts)].filter(
        Boolean,
      );
      return rows.length > 0 ? Object.assign({}, ...rows) : openaiFacts(model);
    },
  };
}
