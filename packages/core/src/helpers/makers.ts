import type { ModelFacts } from '../spec/facts.ts';

/** What is true of a model maker's API in every protocol that it speaks. */
interface Maker {
  origin: string;
  apiKeyEnv: string;
  /** What holds for all of its models. */
  facts?: ModelFacts;
  /** Every row whose pattern matches a model's id applies, in order. */
  models: [ids: RegExp, facts: ModelFacts][];
}

interface MakerPreset extends Pick<Maker, 'apiKeyEnv' | 'facts'> {
  baseUrl: string;
  modelFacts: (id: string) => ModelFacts | undefined;
}

/** The makers that serve both Chat Completions and the Messages API. The presets of both providers build on these. */
const MAKERS: Record<'deepseek' | 'moonshot' | 'zai' | 'qwen', Maker> = {
  deepseek: {
    origin: 'https://api.deepseek.com',
    apiKeyEnv: 'DEEPSEEK_API_KEY',
    models: [
      [/^deepseek-(v[4-9]|flash|pro)/, { contextWindow: 1_000_000 }],
      [/^deepseek-v4-pro/, { vision: false }],
    ],
  },
  moonshot: {
    origin: 'https://api.moonshot.ai',
    apiKeyEnv: 'MOONSHOT_API_KEY',
    facts: { schemaDialect: 'typed' },
    models: [
      [/^kimi-k2\.[5-9]/, { contextWindow: 262_144 }],
      [/^kimi-k[3-9]/, { contextWindow: 1_048_576 }],
    ],
  },
  zai: {
    origin: 'https://api.z.ai',
    apiKeyEnv: 'ZAI_API_KEY',
    models: [
      [/^glm-(5\.[3-9]|[6-9])/, { contextWindow: 1_000_000 }],
      [/^glm-5\.3$/, { vision: false }],
    ],
  },
  qwen: {
    origin: 'https://dashscope-intl.aliyuncs.com',
    apiKeyEnv: 'DASHSCOPE_API_KEY',
    models: [[/^qwen3\.[6-8]-(max|plus|flash)/, { contextWindow: 1_000_000 }]],
  },
};

/** The part of a preset that its maker decides. `path` is where the maker serves that preset's protocol. */
export function makerPreset(name: keyof typeof MAKERS, path: string): MakerPreset {
  const { origin, apiKeyEnv, facts, models } = MAKERS[name];
  return {
    baseUrl: origin + path,
    apiKeyEnv,
    facts,
    modelFacts(id) {
      const rows = models.filter(([ids]) => ids.test(id)).map(([, known]) => known);
      return rows.length > 0 ? Object.assign({}, ...rows) : undefined;
    },
  };
}
