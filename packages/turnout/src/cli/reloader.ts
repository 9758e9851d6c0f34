import { lenient, within } from '@turnout/core/kit';
import { projectPlaces, userPlaces } from '../config/places.ts';
import { isModule } from '../config/read-file.ts';
import { voiceOf } from '../preset/logging.ts';
import { applyDotenv } from './dotenv.ts';
import { checkWhole } from './half-written.ts';
import type { RunningServer } from './server.ts';
import { type Flags, readSources, type Settings, type Sources, settingsFrom } from './settings.ts';
import { hasChanged, type Stamps, stampsOf, watch } from './watch.ts';

/** A config or a plugin that never finishes loading must not block later reloads. */
const LOAD_MS = 30_000;

function filesOf({ file, texts, dotenv }: Sources): string[] {
  const configs = file ? [file, ...texts.keys()] : [...projectPlaces(), ...userPlaces()];
  return [...configs, dotenv.file];
}

/** What is true after a reload, and might surprise the operator. */
function warningsOf({ file = '', texts, warnings }: Settings, needsRestart: readonly string[]): string[] {
  const importsFiles = isModule(file) && /\b(from|import|require)[\s(]*['"]\./.test(texts.get(file) ?? '');
  return [
    ...warnings,
    ...(importsFiles ? ['Only a restart reads anew the modules that the config imports.'] : []),
    ...(needsRestart.length > 0 ? [`These changes need a restart: ${needsRestart.join(', ')}.`] : []),
  ];
}

/** Keeps a running server on what its config file and its `.env` say. */
export class Reloader {
  #settings: Settings;
  readonly #flags: Flags;
  readonly #server: RunningServer;
  readonly #stopped = new AbortController();
  /** The files as they were when they were last read, whether that went well or not. */
  #stamps: Stamps = new Map();
  #queue: Promise<void>;

  constructor(settings: Settings, flags: Flags, server: RunningServer) {
    this.#settings = settings;
    this.#flags = flags;
    this.#server = server;
    // A file that was saved while the process started may have been read too early.
    this.#queue = stampsOf(filesOf(settings), performance.timeOrigin).then((stamps) => {
      this.#stamps = stamps;
    });
    void watch(
      () => this.#stamps,
      () => this.reload(),
      this.#stopped.signal,
    );
  }

  /** Reads the files anew, after any reload that is under way. It never rejects. */
  reload(): Promise<void> {
    return (this.#queue = this.#queue.then(() => this.#attempt()));
  }

  stop(): void {
    this.#stopped.abort();
  }

  async #attempt(): Promise<void> {
    const stamps = await stampsOf(this.#stamps.keys());
    // A file that has gone is an error. Another one, or the defaults, must not take its place.
    const reading = within(LOAD_MS, readSources({ ...this.#flags, config: this.#settings.file }));
    await reading.catch(() => undefined);
    // When a file was written while it was read, the watch comes back to it.
    if (this.#stopped.signal.aborted || (await hasChanged(stamps))) return;
    try {
      const sources = await reading;
      if (!sources) throw new Error(`it had not loaded after ${LOAD_MS / 1000} s.`);
      this.#apply(sources);
      const files = await stampsOf(filesOf(sources));
      this.#stamps = new Map([...files].map(([file, stamp]) => [file, stamps.get(file) ?? stamp]));
    } catch (error) {
      const { error: cause } = this.#server.preset.noteFailure(error);
      voiceOf(this.#settings.config).warn(`The config was not reloaded, and nothing has changed: ${cause}`);
      // The fault may be in a file that the config has only now begun to import.
      const { file } = lenient.record(error);
      this.#stamps = new Map([...(await stampsOf(typeof file === 'string' ? [file] : [])), ...stamps]);
    }
  }

  /** The variables and the config change together, with no turn in between. */
  #apply(sources: Sources): void {
    checkWhole(this.#settings, sources);
    const earlier = applyDotenv(sources.dotenv.variables);
    let needsRestart: string[];
    try {
      const settings = settingsFrom(sources, this.#flags);
      needsRestart = this.#server.reload(settings);
      this.#settings = settings;
    } catch (error) {
      applyDotenv(earlier);
      throw error;
    }
    const voice = voiceOf(this.#settings.config);
    voice.info(`Reloaded ${sources.file ?? 'the defaults'}.`);
    for (const warning of warningsOf(this.#settings, needsRestart)) voice.warn(warning);
  }
}
