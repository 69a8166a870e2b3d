// Linking entities to the concepts of vocabularies.
import { z } from 'zod';
import { name } from '../names.ts';
import type { Code } from './concept.ts';

/** An entity's concept. */
export interface Link {
  /** For a file's code that none of the layer's vocabularies has, the code's prefix, which may be empty. */
  vocabulary: string;
  code: string;
  name: string;
  /** From 0 to 1. It is 1 for an exact name, and for a code that a file or a person gave. */
  score: number;
  /** What it maps to in standard systems. */
  codes: Code[];
  /** A file's code as the file has it, with any "|" or "+" that joins it to the code before. */
  written?: string;
}

/** A link with a lower score is doubtful. */
export const SURE_SCORE = 0.9;

/** Unlinked or doubtful, and decided by nobody. */
export const isUnsettled = ({ concept, linkedBy }: { concept?: Link; linkedBy?: string }): boolean =>
  !linkedBy && (concept?.score ?? 0) < SURE_SCORE;

/** How filters and indexes know a concept. A vocabulary's name may be typed in any letter case. */
export const conceptKey = ({ vocabulary, code }: Pick<Link, 'vocabulary' | 'code'>): string =>
  `${vocabulary.toLowerCase()}\t${code}`;

/** What a layer is linked with. */
export interface LinkSettings {
  /** Where two have as close a name, the earlier wins. */
  vocabularies: string[];
  /** The corpora whose annotations' codes are learned from. */
  learn: string[];
  /** Whether the vocabularies' names are also sought in the text, to add what the model missed. */
  matchTerms: boolean;
}

/** What is left out stays as the layer has it. A new layer is linked to the built-in vocabulary. */
export const linkingFields = {
  vocabularies: z.array(name).min(1).optional(),
  matchTerms: z.boolean().optional(),
};

export const linkRequest = z.object({
  kind: z.literal('link'),
  corpus: name,
  /** By default the annotations. */
  model: name.optional(),
  vocabularies: linkingFields.vocabularies,
  learn: z.array(name).default([]),
  matchTerms: z.boolean().default(false),
});

/** The linker's first concepts against the codes of annotations. An entity that it left unlinked is wrong. */
export interface LinkScore {
  mentions: number;
  linked: number;
  right: number;
  /** In percent. */
  accuracy: number;
}

export interface LinkSummary extends LinkSettings {
  layerId: number;
  documents: number;
  entities: number;
  linked: number;
  /** Of the linked ones, those that keep a file's or a person's code. */
  given: number;
  /** The entities that were added by matching terms. */
  matched: number;
  /** Null, as is `score`, if no annotation has a code. */
  accuracy: number | null;
  score: LinkScore | null;
}
