import { z } from 'zod';
import { nothing, path, returns } from '../call.ts';
import { name } from '../names.ts';
import type { Concept, FoundConcept, ListedConcept } from './concept.ts';

export interface LeftOut {
  reason: string;
  count: number;
}

export interface VocabularySummary {
  name: string;
  builtIn: boolean;
  /** What it was made from, in words. */
  description: string;
  concepts: number;
  names: number;
  /** Between a concept and a parent. */
  links: number;
  /** The standard systems that it has codes in. */
  systems: string[];
  /** Those that were imported, where its files have any. */
  sources: string[];
  languages: string[];
  leftOut: LeftOut[];
  warnings: string[];
  importedAt: string | null;
}

/** A source or a language, with the number of rows that it has. */
export interface Choice {
  name: string;
  rows: number;
  chosen: boolean;
}

export interface VocabularyPreview {
  description: string;
  /** Those that would be read. */
  files: string[];
  sources: Choice[];
  languages: Choice[];
  examples: Pick<Concept, 'code' | 'name'>[];
  warnings: string[];
}

export interface ConceptView extends Omit<Concept, 'parents'> {
  parents: ListedConcept[];
  /** The first of them, if there are very many. */
  children: ListedConcept[];
  childCount: number;
  /** The same concept in the other vocabularies. */
  equivalents: (ListedConcept & { vocabulary: string })[];
}

const choices = z.array(z.string().trim().min(1)).min(1).optional();

export const vocabularyFiles = z.object({
  path,
  /** By default all. */
  sources: choices,
  /** By default English or, if there is none, all. */
  languages: choices,
});
export type VocabularyFiles = z.infer<typeof vocabularyFiles>;

export const vocabularyImportRequest = vocabularyFiles.extend({ kind: z.literal('vocabulary-import'), name });

export const conceptSearch = z.object({
  name,
  words: z.string().max(500),
  limit: z.number().int().min(1).max(500).default(50),
});

export const vocabularyCalls = {
  'vocabularies.list': returns<VocabularySummary[]>()(nothing),
  /** Reads all of the names, so it takes about a minute for the largest releases. */
  'vocabularies.preview': returns<VocabularyPreview>()(vocabularyFiles),
  /** With no words, it gives concepts at the top of the hierarchy. */
  'vocabularies.search': returns<FoundConcept[]>()(conceptSearch),
  'vocabularies.concept': returns<ConceptView>()(z.object({ name, code: z.string().min(1) })),
  'vocabularies.delete': returns<null>()(z.object({ name })),
};
