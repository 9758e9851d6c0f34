import type { ModelFacts, NativeFeature, ProviderOptions } from '@turnout/core';
import {
  checkOptions,
  defined,
  endpointUrl,
  makerPreset,
  OptionsError,
  optionsSchema,
  schemas,
} from '@turnout/core/kit';
import * as v from 'valibot';
import { bedrock } from './clouds/bedrock.ts';
import {
  type Cloud,
  type CloudFactory,
  type CloudOptions,
  nameSchema,
  projectSchema,
} from './clouds/cloud.ts';
import { foundry } from './clouds/foundry.ts';
import { vertex } from './clouds/vertex.ts';

export interface AnthropicOptions extends ProviderOptions, CloudOptions {
  /** The host. `anthropic` beside a `baseUrl` says that Anthropic itself answers there, as behind a proxy. */
  preset?: PresetName | CloudName;
  /** The header of the key. `authorization` sends it as a bearer token. */
  keyHeader?: 'x-api-key' | 'authorization';
  /** The role of the `role: "system"` entries of `messages`. */
  lateSystem?: 'system' | 'user';
  /** The context features that the host has itself. Default: Claude's on Anthropic, and none elsewhere. */
  native?: readonly NativeFeature[];
  /** Whether the host runs `web_search_*` tools. `false` refuses them without a call. */
  webSearch?: boolean;
  /** Whether the host runs `tool_search_tool_*` tools and reads tool references. Default: only on Anthropic. */
  toolSearch?: boolean;
  /** Whether the host's models think when a request has no `thinking`. Default: only on DeepSeek. */
  thinksByDefault?: boolean;
}

type PresetName = 'anthropic' | 'deepseek' | 'moonshot' | 'zai' | 'minimax' | 'qwen';
type CloudName = 'bedrock' | 'vertex' | 'foundry';

interface Preset
  extends Required<Pick<AnthropicOptions, 'baseUrl' | 'apiKeyEnv' | 'keyHeader' | 'lateSystem'>> {
  /** What holds for every model of the host. */
  facts?: ModelFacts;
  modelFacts?: (id: string) => ModelFacts | undefined;
  thinksByDefault?: boolean;
}

const HOST = { keyHeader: 'authorization', lateSystem: 'user' } as const;
const PRESETS: Record<PresetName, Preset> = {
  anthropic: {
    baseUrl: 'https://api.anthropic.com',
    apiKeyEnv: 'ANTHROPIC_API_KEY',
    keyHeader: 'x-api-key',
    lateSystem: 'system',
    facts: { anthropicApi: true, webSearch: true, toolSearch: true, countTokens: 'upstream' },
  },
  deepseek: {
    ...HOST,
    ...makerPreset('deepseek', '/anthropic'),
    keyHeader: 'x-api-key',
    facts: { webSearch: true },
    thinksByDefault: true,
  },
  moonshot: { ...HOST, ...makerPreset('moonshot', '/anthropic') },
  zai: { ...HOST, ...makerPreset('zai', '/api/anthropic') },
  minimax: { ...HOST, baseUrl: 'https://api.minimax.io/anthropic', apiKeyEnv: 'MINIMAX_API_KEY' },
  qwen: { ...HOST, ...makerPreset('qwen', '/apps/anthropic') },
};

const CLOUDS: Record<CloudName, CloudFactory> = { bedrock, vertex, foundry };
const CLOUDS_OF_OPTION: Record<keyof CloudOptions, CloudName[]> = {
  region: ['bedrock', 'vertex'],
  api: ['bedrock'],
  inferenceProfile: ['bedrock'],
  profile: ['bedrock'],
  project: ['vertex'],
  resource: ['foundry'],
};
const NAMES = [...Object.keys(PRESETS), ...Object.keys(CLOUDS)];

const FEATURES: NativeFeature[] = [
  'clear_tool_uses_20250919',
  'clear_thinking_20251015',
  'compact_20260112',
  'summarize',
  'context_awareness',
];

const schema = optionsSchema({
  ...schemas.provider,
  countTokens: v.optional(v.picklist(['tiktoken', 'estimate', 'upstream'])),
  preset: v.optional(
    v.picklist(NAMES, `expected one of ${NAMES.join(', ')}. For a local server, use openai-chat`),
  ),
  region: v.optional(nameSchema),
  api: v.optional(v.picklist(['messages', 'invoke', 'mantle'])),
  inferenceProfile: v.optional(nameSchema),
  profile: v.optional(v.pipe(v.string(), v.nonEmpty())),
  project: v.optional(projectSchema),
  resource: v.optional(nameSchema),
  keyHeader: v.optional(v.picklist(['x-api-key', 'authorization'])),
  lateSystem: v.optional(v.picklist(['system', 'user'])),
  native: v.optional(v.array(v.picklist(FEATURES))),
  webSearch: v.optional(v.boolean()),
  toolSearch: v.optional(v.boolean()),
  thinksByDefault: v.optional(v.boolean()),
});

/** What the options and the preset say of the upstream. */
export interface Host extends Pick<Preset, 'lateSystem' | 'facts' | 'modelFacts' | 'thinksByDefault'> {
  url: string;
  /** Whether Claude answers there, at Anthropic or in a cloud. */
  isAnthropic: boolean;
  cloud?: Cloud;
  /** The preset's own address, and the variable of the key that goes there. */
  home: string;
  apiKeyEnv?: string;
  keyHeader?: Preset['keyHeader'];
  /** Whether the operator chose `lateSystem`, so that no remedy may change it. */
  statedLateSystem: boolean;
}

type Place = Omit<Host, 'statedLateSystem'>;

const isCloud = (preset: string | undefined): preset is CloudName => Object.hasOwn(CLOUDS, preset ?? '');

function presetHost(name: PresetName | undefined, baseUrl: string | undefined): Place {
  const { baseUrl: home, facts, ...preset } = PRESETS[name ?? 'anthropic'];
  const url = endpointUrl(baseUrl ?? home, '/messages');
  const isKnown = name !== undefined || new URL(url).origin === home;
  return {
    ...preset,
    url,
    home,
    ...(isKnown && { facts }),
    isAnthropic: isKnown && facts?.anthropicApi === true,
  };
}

function cloudHost(name: CloudName, options: AnthropicOptions): Place {
  const cloud = CLOUDS[name](options);
  if (!cloud.count && options.countTokens === 'upstream') {
    throw new OptionsError(
      'anthropic',
      'countTokens',
      'this endpoint cannot count. Use tiktoken or estimate',
    );
  }
  const { url, home, apiKeyEnv } = cloud;
  const facts: ModelFacts = {
    ...PRESETS.anthropic.facts,
    cloud: name,
    countTokens: cloud.count ? 'upstream' : 'tiktoken',
    ...cloud.facts,
  };
  return { url, home, apiKeyEnv, cloud, facts, isAnthropic: true, lateSystem: 'system' };
}

export function hostOf(options: AnthropicOptions): Host {
  checkOptions('anthropic', schema, options);
  const { preset, keyHeader, lateSystem, thinksByDefault } = options;
  for (const [name, clouds] of Object.entries(CLOUDS_OF_OPTION)) {
    if (options[name as keyof CloudOptions] !== undefined && !clouds.includes(preset as CloudName)) {
      throw new OptionsError('anthropic', name, `this key needs preset: ${clouds.join(' or ')}`);
    }
  }
  return {
    ...(isCloud(preset) ? cloudHost(preset, options) : presetHost(preset, options.baseUrl)),
    ...defined({ keyHeader, lateSystem, thinksByDefault }),
    statedLateSystem: lateSystem !== undefined,
  };
}
