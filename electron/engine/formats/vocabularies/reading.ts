// One reading of a release: what the user chose, what was met, and what was left out.
import type { Choice, LeftOut, VocabularyFiles } from '../../../contract/concepts/vocabularies.ts';
import type { Monitor } from '../../common/monitor.ts';
import { systemName } from '../../linking/vocabulary/codes.ts';
import { refuse } from '../wording.ts';
import type { VocabularySink } from './sink.ts';

export const ENGLISH = 'English';
const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

/** "English" for ENG, en and en-GB alike. */
function languageName(written: string): string {
  const tag = /^([a-z]{2,3})(?:[-_][a-z]{2})?$/i.exec(written)?.[1];
  return (tag && languageNames.of(tag)) ?? written.replace(/^./, (first) => first.toUpperCase());
}

/** The sources or the languages. */
class Choices {
  readonly #noun: string;
  readonly #wanted: string[] | undefined;
  readonly #nameOf: (written: string) => string;
  readonly #met = new Map<string, Choice>();

  constructor(noun: string, wanted: string[] | undefined, nameOf: (written: string) => string) {
    this.#noun = noun;
    this.#wanted = wanted;
    this.#nameOf = nameOf;
  }

  /** Counts a row, and says whether it is wanted. */
  take(written: string): boolean {
    const choice = this.#met.getOrInsertComputed(written, () => ({
      name: this.#nameOf(written),
      rows: 0,
      chosen: this.#wanted?.some((name) => this.#isSame(name, written)) ?? true,
    }));
    choice.rows++;
    return choice.chosen;
  }

  isRefused(written: string): boolean {
    return this.#met.get(written)?.chosen === false;
  }

  /** The largest first. */
  list(): Choice[] {
    return [...Map.groupBy(this.#met.values(), ({ name }) => name).values()]
      .map((same) => ({ ...same[0], rows: same.reduce((sum, { rows }) => sum + rows, 0) }))
      .sort((a, b) => b.rows - a.rows);
  }

  checkAllMet(): void {
    const met = this.list().map(({ name }) => name);
    const missing = this.#wanted?.find((wanted) => !met.some((name) => this.#isSame(wanted, name)));
    if (missing === undefined) return;
    const others =
      met.length > 0 ? `Choose from: ${met.join(', ')}.` : `It does not say what ${this.#noun}s it has.`;
    refuse(`This vocabulary has no ${this.#noun} "${missing}". ${others}`);
  }

  #isSame(a: string, b: string): boolean {
    const [first, second] = [a, b].map((name) => systemName(this.#nameOf(name)).toLowerCase());
    return first === second;
  }
}

export class Reading {
  readonly sink: VocabularySink;
  readonly isPreview: boolean;
  readonly sources: Choices;
  readonly languages: Choices;
  readonly warnings = new Set<string>();
  readonly #monitor: Monitor;
  readonly #leftOut = new Map<string, number>();

  constructor(
    sink: VocabularySink,
    monitor: Monitor,
    chosen: Omit<VocabularyFiles, 'path'>,
    isPreview: boolean,
  ) {
    this.sink = sink;
    this.#monitor = monitor;
    this.isPreview = isPreview;
    this.sources = new Choices('source', chosen.sources, String);
    this.languages = new Choices('language', chosen.languages, languageName);
  }

  /** Counts a row under its source and its language, where it has them, and says whether it is wanted. */
  wants(source: string | null, language: string | null = null): boolean {
    const hasSource = source === null || this.sources.take(source);
    const hasLanguage = language === null || this.languages.take(language);
    if (!hasSource) this.leaveOut('Rows of sources that were not chosen');
    else if (!hasLanguage) this.leaveOut('Names in languages that were not chosen');
    return hasSource && hasLanguage;
  }

  warn(message: string): void {
    if (!this.warnings.has(message)) this.#monitor.warn(message);
    this.warnings.add(message);
  }

  leaveOut(reason: string, count = 1): void {
    if (count > 0) this.#leftOut.set(reason, (this.#leftOut.get(reason) ?? 0) + count);
  }

  get leftOut(): LeftOut[] {
    return [...this.#leftOut].map(([reason, count]) => ({ reason, count }));
  }

  /** `share` is how much of the file has been read, or 0 where that is not known. */
  advance(file: { name: string }, share: number, characters: number): Promise<void> {
    this.sink.advance(characters);
    return this.#monitor.progress(`Reading ${file.name}`, Math.round(1000 * share), share > 0 ? 1000 : null);
  }
}

/** Reasons that several formats have. */
export const RETIRED_CONCEPTS = 'Concepts that are no longer valid';
export const RETIRED_LINKS = 'Relationships that are no longer valid';
export const OTHER_RELATIONSHIPS = 'Relationships that are neither parents nor mappings';
export const LINKS_TO_ABSENT = 'Links to concepts that were not imported';
export const INCOMPLETE_ROWS = 'Rows without a code or a name';
