// From a typed name or code to the concepts that a layer's entities are linked to.
import { LRUCache } from 'lru-cache';
import { CORE, type Concept, type ConceptHeading } from '../../../contract/concepts/concept.ts';
import { conceptKey } from '../../../contract/concepts/links.ts';
import { UserError } from '../../../contract/errors.ts';
import { nameKey } from '../../linking/name-key.ts';
import type { Vocabulary } from '../../linking/vocabulary.ts';
import { withDescendants } from '../../linking/vocabulary/hierarchy.ts';
import { equivalentsIn } from '../../linking/vocabulary/join.ts';
import type { Workspace } from '../../store/workspace.ts';
import { linkingOfLayer } from '../linking/open-linker.ts';
import { listVocabularies, openVocabulary } from './open.ts';
import { meaningsIn, nearConcepts } from './meanings.ts';

export interface Sought {
  concept: string;
  vocabulary?: string;
  isBounded: boolean;
}

export interface ResolvedConcept {
  vocabulary: Vocabulary;
  concept: Concept;
  /** The codes of those below it, nearest first. */
  below: string[];
  /** As `conceptKey` gives them: its own and theirs, in each of the layer's vocabularies. */
  keys: string[];
}

const MOST_SUGGESTED = 6;

const listed = (headings: ConceptHeading[]): string =>
  headings
    .slice(0, MOST_SUGGESTED)
    .map(({ name, code }) => `${name} (${code})`)
    .join('; ') + (headings.length > MOST_SUGGESTED ? '; …' : '');

function find(among: Vocabulary[], { concept, isBounded }: Sought): [Vocabulary, string[]] {
  let senses: ConceptHeading[] | undefined;
  for (const vocabulary of among) {
    const found = meaningsIn(vocabulary, concept, isBounded);
    if (found?.isAmbiguous === false) return [vocabulary, found.codes];
    senses ??= found?.codes.map((code) => vocabulary.heading(code)!);
    // A name that is ambiguous in a large vocabulary may be clear in the next, but one that `core` finds ambiguous is not.
    if (found && vocabulary.name === CORE) break;
  }
  if (senses)
    throw new UserError(
      'bad-input',
      `"${concept}" can mean several concepts: ${listed(senses)}. Use the name or the code of one.`,
    );
  const near = among.flatMap((vocabulary) => nearConcepts(vocabulary, concept, MOST_SUGGESTED));
  const advice = near.length > 0 ? `The nearest are: ${listed(near)}.` : 'Try another of its names.';
  const where = among.map(({ name }) => name).join(' or ');
  throw new UserError('not-found', `No concept in ${where} has the name or code "${concept}". ${advice}`);
}

/**
 * Those that share a standard code with it, and then those whose own name is one of its names, so that a plain list of
 * terms serves too. A synonym will not do: MeSH and others list narrower concepts among a concept's names.
 */
export function counterparts(target: Vocabulary, concept: Concept, otherNames: string[]): string[] {
  const namesakes = [concept.name, ...otherNames]
    .flatMap((name) => target.named(nameKey(name)))
    .filter(
      ({ isPreferred, kind = concept.kind }) => isPreferred && (!concept.kind || kind === concept.kind),
    );
  return [...new Set([...equivalentsIn(target, concept), ...namesakes].map(({ code }) => code))];
}

/** Entities are linked to OMOP's standard concepts, so a source code stands for the one that it maps to, too. */
function standardOf(vocabulary: Vocabulary, code: string): string[] {
  const ids = vocabulary.concept(code)?.omop?.standardIds ?? [];
  return ids.length === 1 ? [String(ids[0])] : [];
}

/** The built-in concept of which this is surely a name. A brand is narrower than its drug. */
function builtInNamed(core: Vocabulary, name: string, { kind }: Concept, isBounded: boolean): string[] {
  const isName = core
    .named(nameKey(name))
    .some(({ role }) => !['brand', 'related', 'ambiguous'].includes(role));
  const found = isName ? meaningsIn(core, name, isBounded) : undefined;
  if (found?.isAmbiguous !== false) return [];
  return found.codes.filter((code) => !kind || core.heading(code)!.kind === kind);
}

function resolve(linked: Vocabulary[], among: Vocabulary[], sought: Sought): ResolvedConcept {
  const [vocabulary, codes] = find(among, sought);
  const all = [
    ...withDescendants(vocabulary, [...codes, ...codes.flatMap((code) => standardOf(vocabulary, code))]),
  ];
  const concept = vocabulary.concept(codes[0])!;
  const synonymsOf = ({ synonyms }: Concept): string[] =>
    vocabulary.name === CORE ? synonyms.filter(({ role }) => role === 'synonym').map(({ text }) => text) : [];
  function codesIn(target: Vocabulary): string[] {
    if (target.name === vocabulary.name) return all;
    const concepts = all.flatMap((code) => vocabulary.concept(code) ?? []);
    const found = concepts.flatMap((own) => counterparts(target, own, synonymsOf(own)));
    // A site's own list has no codes to join by, and whatever it words otherwise is linked to the built-in concept.
    if (target.name === CORE)
      for (const own of concepts.filter(({ codes: standard }) => standard.length === 0))
        for (const name of [
          own.name,
          ...own.synonyms.filter(({ role }) => role === 'synonym').map(({ text }) => text),
        ])
          found.push(...builtInNamed(target, name, own, sought.isBounded));
    return [...withDescendants(target, found)];
  }
  const keys = linked.flatMap((target) =>
    codesIn(target).map((code) => conceptKey({ vocabulary: target.name, code })),
  );
  if (keys.length > 0) return { vocabulary, concept, below: all.slice(codes.length), keys };
  throw new UserError(
    'not-found',
    `${concept.name} is a concept of ${vocabulary.name}, but the entities are linked to ${linked.map(({ name }) => name).join(' and ')}, where it has no counterpart. Link them to ${vocabulary.name} too.`,
  );
}

function vocabulariesFor(workspace: Workspace, linked: Vocabulary[], sought: Sought): Vocabulary[] {
  const names = sought.vocabulary
    ? [sought.vocabulary]
    : new Set([...linked, ...listVocabularies(workspace)].map(({ name }) => name));
  return Array.from(names, (name) => openVocabulary(workspace, name));
}

/** The vocabulary and the codes that a name or a code stands for. A layer's own vocabularies come first. */
export function findConcept(workspace: Workspace, sought: Sought, layerId?: number): [Vocabulary, string[]] {
  const linked = layerId === undefined ? [] : linkingOfLayer(workspace, layerId).vocabularies;
  return find(vocabulariesFor(workspace, linked, sought), sought);
}

/** A wide concept of a large vocabulary takes seconds, and the window asks for it at every change. */
const remembered = new WeakMap<Workspace, LRUCache<string, ResolvedConcept>>();

/** Seeks it in the layer's vocabularies, and then in the workspace's others. It refuses a concept that has no keys there. */
export function resolveConcept(workspace: Workspace, layerId: number, sought: Sought): ResolvedConcept {
  const linked = linkingOfLayer(workspace, layerId).vocabularies;
  const among = vocabulariesFor(workspace, linked, sought);
  const stamps = [linked, among].map((own) => own.map(({ name, stamp }) => [name, stamp]));
  const key = JSON.stringify([sought.concept, sought.isBounded, stamps]);
  const cache = remembered.getOrInsertComputed(workspace, () => new LRUCache({ max: 100 }));
  if (!cache.has(key)) cache.set(key, resolve(linked, among, sought));
  return cache.get(key)!;
}
