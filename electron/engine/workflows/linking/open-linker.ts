// The linker that a layer's settings stand for.
import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import type { LinkSettings } from '../../../contract/concepts/links.ts';
import { givenFor } from '../../linking/given.ts';
import { learnedLinker } from '../../linking/learned-linker.ts';
import type { CodedNote } from '../../linking/learning.ts';
import { Lexicon } from '../../linking/lexicon.ts';
import { Linker } from '../../linking/linker.ts';
import type { Vocabulary } from '../../linking/vocabulary.ts';
import { coreVocabulary } from '../../linking/vocabulary/core.ts';
import { isTestText, textOf } from '../../store/documents.ts';
import { annotationsOf, findLayer } from '../../store/layers.ts';
import { codedNotes, givenConceptsOf } from '../../store/links/given-concepts.ts';
import {
  learnedCorpora,
  linkingOf,
  saveLinking,
  type LearnedCorpus,
  type StoredLinking,
} from '../../store/links/layer-linking.ts';
import { spansOf } from '../../store/spans.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findVocabulary, openVocabulary } from '../vocabularies/open.ts';

const UNCHOSEN: StoredLinking = { vocabularies: [], learn: [], matchTerms: false };
const MOST_OPEN = 3;

/** Settings, with what they name as it now is. */
export interface Linking {
  vocabularies: Vocabulary[];
  learn: LearnedCorpus[];
  matchTerms: boolean;
}

/** What has been deleted is passed over, and the built-in vocabulary stands in when no other is left. */
export function linkingOfLayer(workspace: Workspace, layerId: number): Linking {
  const { vocabularies: names, learn, matchTerms } = linkingOf(workspace, layerId) ?? UNCHOSEN;
  const vocabularies = names.flatMap((name) => findVocabulary(workspace, name) ?? []);
  return {
    vocabularies: vocabularies.length > 0 ? vocabularies : [coreVocabulary()],
    learn: learnedCorpora(workspace, learn),
    matchTerms: matchTerms && vocabularies.length > 0,
  };
}

export function settingsOfLayer(workspace: Workspace, layerId: number): LinkSettings {
  const { vocabularies, learn, matchTerms } = linkingOfLayer(workspace, layerId);
  return {
    vocabularies: vocabularies.map(({ name }) => name),
    learn: learn.map(({ name }) => name),
    matchTerms,
  };
}

/** Refuses a name that is no vocabulary's. */
export const namedVocabularies = (workspace: Workspace | null, names: string[]): Vocabulary[] => [
  ...new Map(names.map((name) => [name.toLowerCase(), openVocabulary(workspace, name)])).values(),
];

/** Whatever is left out stays as it was. The layer's notes are stale once anything has changed. */
export function chooseLinking(workspace: Workspace, layerId: number, chosen: Partial<StoredLinking>): void {
  const before = linkingOf(workspace, layerId) ?? { ...UNCHOSEN, vocabularies: [coreVocabulary().name] };
  const { vocabularies = before.vocabularies, learn = before.learn, matchTerms = before.matchTerms } = chosen;
  const names = chosen.vocabularies && namedVocabularies(workspace, vocabularies).map(({ name }) => name);
  saveLinking(workspace, layerId, { vocabularies: names ?? vocabularies, learn, matchTerms });
}

const contentOf = ({ vocabularies, learn }: Omit<Linking, 'matchTerms'>): string =>
  JSON.stringify([
    vocabularies.map(({ name, stamp }) => [name, stamp]),
    learn.map(({ id, changes }) => [id, changes]),
  ]);

export const stampOfLinking = (linking: Linking): number =>
  crc32(`${contentOf(linking)} ${linking.matchTerms}`);

export function codedNote(workspace: Workspace, layerId: number, documentId: number): CodedNote {
  const spans = spansOf(workspace, layerId, documentId);
  const given = givenFor(spans, givenConceptsOf(workspace, documentId, true));
  return { text: textOf(workspace, documentId), spans, codes: given.map((own) => own?.concepts) };
}

/** No test note is learned from. What is learned is never stored, so it cannot outlast its notes. */
function* notesToLearn(workspace: Workspace, corpora: LearnedCorpus[]): Generator<CodedNote> {
  for (const corpus of corpora) {
    const layerId = findLayer(workspace, annotationsOf(corpus.id));
    if (layerId === undefined) continue;
    for (const { id, textHash } of codedNotes(workspace, layerId))
      if (!isTestText(workspace, textHash)) yield codedNote(workspace, layerId, id);
  }
}

let core: Linker | undefined;
const coreLinker = (): Linker => (core ??= new Linker([new Lexicon(coreVocabulary())]));
const opened = new WeakMap<Workspace, LRUCache<string, Linker>>();

export function openLinker(workspace: Workspace | null, linking: Omit<Linking, 'matchTerms'>): Linker {
  const { vocabularies, learn } = linking;
  if (!workspace || (learn.length === 0 && vocabularies.every((own) => own === coreVocabulary())))
    return coreLinker();
  const linkers = opened.getOrInsertComputed(workspace, () => new LRUCache({ max: MOST_OPEN }));
  let linker = linkers.get(contentOf(linking));
  if (linker) return linker;
  linker = learnedLinker(
    vocabularies,
    notesToLearn(workspace, learn),
    vocabularies.includes(coreVocabulary()) ? undefined : coreLinker().lexicons[0],
  );
  linkers.set(contentOf(linking), linker);
  return linker;
}
