import { attributionStripper } from '@turnout/attribution-stripper';
import { compactor } from '@turnout/compactor';
import { contextEditor } from '@turnout/context-editor';
import { contextAwareness, windowGuard } from '@turnout/context-window';
import type { Route } from '@turnout/core';
import { modelMatcher } from '@turnout/core/internal';
import { countTokens } from '@turnout/count-tokens';
import { effortMapper } from '@turnout/effort-mapper';
import { guarantees } from '@turnout/guarantees';
import { media } from '@turnout/media';
import { overflowRewriter } from '@turnout/overflow-rewriter';
import { replyRepair } from '@turnout/reply-repair';
import { toolSearch } from '@turnout/tool-search';
import { webSearch } from '@turnout/web-search';
import type { RequestHandler } from 'express';
import type { Instances } from '../config/instances.ts';
import { configError, within } from '../config/schema.ts';
import type { MiddlewaresConfig, TurnoutConfig } from '../config/types.ts';

/** The options of a piece that is `true`, `false` or its options. Nothing when it is off. */
export function optionsOf<T extends object>(setting: boolean | T | undefined): Partial<T> | undefined {
  return setting === true ? {} : setting || undefined;
}

/** A model for side calls that nothing serves would fail only when it is first needed. */
export function checkSideModels(routes: readonly Route[], config: TurnoutConfig): void {
  const { compactor, media } = config.middlewares ?? {};
  const named = {
    'compactor.model': optionsOf(compactor)?.model,
    'media.describeWith': optionsOf(media)?.describeWith,
  };
  for (const [path, given] of Object.entries(named)) {
    const model = given?.trim();
    if (model === undefined || routes.some((route) => modelMatcher(route.model)(model))) continue;
    const fix = "Add one for it, with provider: passthrough if it is one of Claude's.";
    throw configError(`middlewares.${path}`, `no route matches "${model}". ${fix}`);
  }
}

interface Builtin {
  /** It checks its own options. */
  factory: (options: never) => RequestHandler;
  isOn: boolean;
}

/** The preset's middlewares, in the order in which they run, and whether each is on by default. */
export const MIDDLEWARES: Record<keyof MiddlewaresConfig, Builtin> = {
  attributionStripper: { factory: attributionStripper, isOn: true },
  effortMapper: { factory: effortMapper, isOn: true },
  media: { factory: media, isOn: true },
  compactor: { factory: compactor, isOn: true },
  toolSearch: { factory: toolSearch, isOn: true },
  webSearch: { factory: webSearch, isOn: false },
  contextEditor: { factory: contextEditor, isOn: true },
  contextAwareness: { factory: contextAwareness, isOn: false },
  guarantees: { factory: guarantees, isOn: true },
  replyRepair: { factory: replyRepair, isOn: true },
  windowGuard: { factory: windowGuard, isOn: true },
  overflowRewriter: { factory: overflowRewriter, isOn: true },
  countTokens: { factory: countTokens, isOn: true },
};

/** The middlewares that a config has on. One whose options are unchanged is kept, with what it has cached. */
export function middlewaresOf(config: MiddlewaresConfig, instances: Instances): RequestHandler[] {
  return Object.entries(MIDDLEWARES).flatMap(([name, { factory, isOn }]) => {
    const path = `middlewares.${name}`;
    const options = optionsOf(config[name as keyof MiddlewaresConfig] ?? isOn);
    return options ? [instances.get(path, options, () => within(path, () => factory(options as never)))] : [];
  });
}
