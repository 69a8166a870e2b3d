import type { ConceptHeading } from '../../../contract/concepts/concept.ts';
import { nameKey } from '../name-key.ts';
import { wordsOfKey, type Concept, type Name, type Vocabulary } from '../vocabulary.ts';
import { soughtCodes } from './codes.ts';

function indexBy<Item>(items: Iterable<Item>, keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const index = new Map<string, Item[]>();
  for (const item of items) for (const key of keysOf(item)) index.getOrInsert(key, []).push(item);
  return index;
}

function namesOf({ code, name, kind, synonyms }: Concept): Name[] {
  return [{ text: name, role: 'synonym' as const }, ...synonyms].map(({ text, role }, at) => ({
    text,
    key: nameKey(text),
    code,
    isPreferred: at === 0,
    role,
    kind,
  }));
}

/** Each index is built when it is first needed. */
export class MemoryVocabulary implements Vocabulary {
  readonly name: string;
  readonly stamp: number;
  readonly size: number;
  readonly concepts: ReadonlyMap<string, Concept>;
  #names?: Name[];
  #byKey?: Map<string, Name[]>;
  #byWord?: Map<string, Name[]>;
  #byParent?: Map<string, Concept[]>;
  #byCode?: Map<string, Concept[]>;

  constructor(name: string, stamp: number, concepts: Concept[]) {
    this.name = name;
    this.stamp = stamp;
    this.size = concepts.reduce((sum, { synonyms }) => sum + 1 + synonyms.length, 0);
    this.concepts = new Map(concepts.map((concept) => [concept.code, concept]));
  }

  concept(code: string): Concept | undefined {
    return this.concepts.get(code);
  }

  heading(code: string): ConceptHeading | undefined {
    const concept = this.concepts.get(code);
    return concept && { code, name: concept.name, kind: concept.kind };
  }

  parentsOf(code: string): string[] {
    return this.concepts.get(code)?.parents ?? [];
  }

  childrenOf(code: string): string[] {
    this.#byParent ??= indexBy(this.concepts.values(), ({ parents }) => parents);
    return this.#byParent.get(code)?.map((child) => child.code) ?? [];
  }

  roots(limit: number): string[] {
    return [...this.concepts.values()]
      .filter(({ parents }) => parents.length === 0)
      .map(({ code }) => code)
      .sort((a, b) => this.childrenOf(b).length - this.childrenOf(a).length)
      .slice(0, limit);
  }

  withCode(system: string | null, code: string, isBroader = false): string[] {
    const index = (this.#byCode ??= indexBy(this.concepts.values(), ({ codes, broaderCodes }) =>
      [...codes, ...broaderCodes].map((own) => own.code),
    ));
    const found = soughtCodes(system, code).flatMap((sought) =>
      (index.get(sought.code) ?? []).filter((concept) =>
        concept[isBroader ? 'broaderCodes' : 'codes'].some(
          (own) => own.code === sought.code && own.system === (sought.system ?? own.system),
        ),
      ),
    );
    return [...new Set(found)].map((concept) => concept.code);
  }

  named(key: string): Name[] {
    return (this.#byKey ??= indexBy(this.names(), (name) => [name.key])).get(key) ?? [];
  }

  names(): Name[] {
    return (this.#names ??= [...this.concepts.values()].flatMap(namesOf));
  }

  hasWord(word: string): boolean {
    return this.#wordIndex().has(word);
  }

  *words(): Iterable<[string, number]> {
    for (const [word, { length }] of this.#wordIndex()) yield [word, length];
  }

  namesWith(words: string[], limit: number, asPrefixes = false): Name[] {
    const index = this.#wordIndex();
    const having = (word: string): Name[] =>
      asPrefixes
        ? [...index].flatMap(([whole, names]) => (whole.startsWith(word) ? names : []))
        : (index.get(word) ?? []);
    if (words.length === 0) return [];
    const common = words.map((word) => new Set(having(word))).reduce((a, b) => a.intersection(b));
    return [...common].sort((a, b) => a.key.split(' ').length - b.key.split(' ').length).slice(0, limit);
  }

  #wordIndex(): Map<string, Name[]> {
    return (this.#byWord ??= indexBy(this.names(), ({ key }) => wordsOfKey(key)));
  }
}
