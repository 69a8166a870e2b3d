// People's choices of concepts: for one mention, or for every mention of a wording.
import { z } from 'zod';
import { id, nothing, returns } from '../call.ts';
import { entityFilter, type EntityRow } from '../entities.ts';
import { name } from '../names.ts';
import type { FoundConcept } from './concept.ts';
import type { Link } from './links.ts';

/** One wording can mean different things, as "PT" does as a test and as a treatment. `any` is for all labels. */
export const wordingKinds = ['problem', 'treatment', 'test', 'any'] as const;
export type WordingKind = (typeof wordingKinds)[number];

export const wording = z.object({
  /** Letter case and spacing do not matter. */
  wording: z.string().trim().min(1, 'it must not be empty'),
  kind: z.enum(wordingKinds).default('any'),
});
export type Wording = z.infer<typeof wording>;

const chosenConcept = z.object({ vocabulary: name, code: z.string().min(1) });
export type ChosenConcept = z.infer<typeof chosenConcept>;

export interface WordingChoice extends Wording {
  /** Null if it was said to have none. */
  concept: Link | null;
  who: string;
  at: string;
}

export interface QueuedWording extends Wording {
  /** Those that are unlinked or doubtful. */
  mentions: number;
}

export interface WordingQueue {
  total: number;
  /** The most frequent. */
  rows: QueuedWording[];
  /** In a very large layer, only a sample of the entities is counted. */
  isSample: boolean;
}

export interface WordingUses {
  /** How the layer's mentions are linked now, the most frequent first. */
  links: { concepts: Link[]; mentions: number; isSure: boolean }[];
  /** Reading stopped early, so there are more mentions. */
  atLeast: boolean;
  examples: EntityRow[];
}

export type Candidate = FoundConcept & { vocabulary: string };

export interface MentionConcept extends Wording {
  /** The layer that it was found in. */
  layerId: number;
  concepts: Link[];
  /** A person chose for this `mention` or for its `wording`. */
  source: 'linker' | 'file' | 'mention' | 'wording';
}

export interface ConceptRow extends Pick<Link, 'vocabulary' | 'code' | 'name'> {
  mentions: number;
  notes: number;
  /** Some of the ways in which it is written. */
  wordings: string[];
}

export interface ConceptCounts {
  total: number;
  /** The most frequent. */
  rows: ConceptRow[];
}

const mention = z.object({
  documentId: id,
  /** By default the note's annotations, finished or not. */
  layerId: id.optional(),
  pieces: z.array(z.tuple([id, id])).min(1),
  label: z.string(),
});
export type Mention = z.infer<typeof mention>;

const scope = z.enum(['mention', 'wording']);
export type ChoiceScope = z.infer<typeof scope>;

const listed = z.object({
  layerId: id,
  filter: entityFilter.default({}),
  limit: z.number().int().min(1).default(500),
});
export type Listed = z.infer<typeof listed>;

export const choiceCalls = {
  'concepts.counts': returns<ConceptCounts>()(listed),
  /** Null for a dose or the like, which names no concept, and for an entity that is not there. */
  'concepts.ofMention': returns<MentionConcept | null>()(mention),
  /** Among the layer's vocabularies: the likeliest for the wording or, with `words`, those that have them. */
  'concepts.suggest': returns<Candidate[]>()(
    wording.extend({ layerId: id, words: z.string().max(500).default('') }),
  ),
  /** Null is no concept. It holds in every layer. */
  'concepts.correct': returns<null>()(mention.extend({ scope, concept: chosenConcept.nullable() })),
  'concepts.undo': returns<null>()(mention.extend({ scope })),

  'wordings.queue': returns<WordingQueue>()(listed),
  'wordings.uses': returns<WordingUses>()(wording.extend({ layerId: id })),
  /** The whole workspace's, newest first. */
  'wordings.choices': returns<WordingChoice[]>()(nothing),
  'wordings.choose': returns<null>()(wording.extend({ concept: chosenConcept.nullable() })),
  'wordings.undo': returns<null>()(wording),
};
