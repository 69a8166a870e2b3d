// The rules by which an entity gets its assertion, status, time and section, and a field its drug. A site can edit all of them.
import { z } from 'zod';
import { nothing, output, path, returns } from './call.ts';
import type { Score } from './learning/settings.ts';
import { name } from './names.ts';
import { assertions, split, statuses, type Assertion, type Span, type Status } from './records.ts';

export const fieldKinds = ['dosage', 'route', 'frequency', 'duration', 'reason'] as const;
export type FieldKind = (typeof fieldKinds)[number];
/** A medication entry as text. A field that it lacks is empty. */
export type EntryTexts = Record<FieldKind | 'steps' | 'otherNames' | 'previous', string>;
export const labelKinds = ['problem', 'treatment', 'test', 'drug', ...fieldKinds] as const;
export type LabelKind = (typeof labelKinds)[number];

export const MOST_REACH = 100;

/**
 * Words in any letter case. `{is|was} ruled out` stands for two phrases, and `{|not}` for a word or none.
 * `*ing` is any word with that ending, and `^` and `$` are the start and the end of the sentence.
 */
const phrases = z.array(z.string().trim().min(1).max(2000)).max(5000);

const cueGroup = z.strictObject({
  name,
  assertion: z.enum(assertions),
  /** Where the cue stands. */
  side: z.enum(['before', 'after', 'within']),
  /** The most words between the cue and an entity, or between one entity of a list and the next. */
  reach: z.number().int().min(0).max(MOST_REACH),
  /** Whether it passes over tests and treatments: a negative test was still done. */
  findingsOnly: z.boolean(),
  phrases,
});
export type CueGroup = z.infer<typeof cueGroup>;

/** A drug is a treatment here, since not every model tells the two apart. */
export const entityKinds = ['problem', 'treatment', 'test'] as const;
export type EntityKind = (typeof entityKinds)[number];

const scope = {
  /** `heading` is the heading above the entity, its section's name, or the line that introduces its list. */
  side: z.enum(['before', 'after', 'within', 'heading']),
  /** The most words between the cue and an entity. */
  reach: z.number().int().min(0).max(MOST_REACH),
  kinds: z.array(z.enum(entityKinds)),
  phrases,
};
const statusGroup = z.strictObject({ name, status: z.enum(statuses), ...scope });
const timeGroup = z.strictObject({ name, historical: z.boolean(), ...scope });
export type StatusGroup = z.infer<typeof statusGroup>;
export type TimeGroup = z.infer<typeof timeGroup>;

export interface CueSet<Group> {
  cues: Group[];
  falseCues: string[];
  scopeEnds: string[];
}

export const rules = z.strictObject({
  /** Where the cues of several groups reach an entity, the first group wins. */
  cues: z.array(cueGroup).max(100),
  /** Phrases that hold a cue and do not mean it. */
  falseCues: phrases,
  scopeEnds: phrases,
  /** `assertion` is for a section's entities that no cue reaches. */
  sections: z.array(z.strictObject({ name, assertion: z.enum(assertions), headings: phrases })).max(200),
  /** What marks a problem as a drug's purpose, just before or just after it. */
  purposes: z.strictObject({ before: phrases, after: phrases }),
  /** Which labels, in any letter case, stand for each kind of thing. */
  labels: z.record(z.enum(labelKinds), z.array(name)),
  /** The nearest cue wins, and of two that are as near, the first group's. */
  status: z.strictObject({ cues: z.array(statusGroup).max(100), falseCues: phrases, scopeEnds: phrases }),
  time: z.strictObject({ cues: z.array(timeGroup).max(100), falseCues: phrases, scopeEnds: phrases }),
});
export type Rules = z.infer<typeof rules>;

/** As a file or a workspace holds them: version 0.1 had no cues for status and time. */
export const savedRules = rules.partial({ status: true, time: true });
export type SavedRules = z.infer<typeof savedRules>;

export const assertionNames: Record<Assertion, string> = {
  present: 'Present',
  absent: 'Absent',
  possible: 'Possible',
  conditional: 'Conditional',
  hypothetical: 'Hypothetical',
  associated_with_someone_else: 'Someone else’s',
};

export const timeNames = { historical: 'Historical', current: 'This episode' };
export type Time = keyof typeof timeNames;

/** As i2b2 2009 scores entries. `all` is its horizontal score, and the fields its vertical ones. */
export interface EntryScores {
  documents: number;
  exact: Record<'all' | 'drug' | FieldKind, Score & { byRecord: number }>;
  /** Counts words, so that a field can be partly right. */
  inexact: EntryScores['exact'];
}

export interface ClassScores<Class extends string> {
  spans: number;
  accuracy: number;
  classes: Partial<Record<Class, Score>>;
}

/** Null where nothing was given to score against. */
export interface RuleScores {
  assertions: ClassScores<Assertion> | null;
  statuses: ClassScores<Status> | null;
  times: ClassScores<Time> | null;
  medications: EntryScores | null;
}

export interface TriedEntity extends Span {
  text: string;
  cueText: string | null;
  /** Null where the classifier or the assertion decided. */
  statusCueText: string | null;
  timeCueText: string | null;
  /** For a drug, what is tied to it. */
  fields?: EntryTexts;
}

/** A site's phrase that a false cue hides. */
export interface HiddenPhrase {
  of: 'assertion' | 'status' | 'time';
  group: string;
  words: string;
  /** The false cue as it is listed, and the words that it matched. */
  falseCue: string;
  falseWords: string;
  /** Otherwise it is hidden only in the text that was tried. */
  isAlways: boolean;
}

export function hiddenPhraseWarning(phrase: HiddenPhrase): string {
  const { of, group, words, falseCue, falseWords, isAlways } = phrase;
  const line = falseCue.length > 40 ? `${falseCue.slice(0, 40)}…` : falseCue;
  return (
    `Your phrase “${words}” in the group “${group}” ${isAlways ? 'never counts' : 'does not count in this text'}, ` +
    `because it is hidden by the false cue “${falseWords}”. If yours should win, change the line “${line}” among the false cues for ${of}.`
  );
}

export interface Trial {
  entities: TriedEntity[];
  hidden: HiddenPhrase[];
}

export const MOST_TRIED_CHARACTERS = 20_000;

export const ruleCalls = {
  /** `stale` counts the notes that were read under other rules, once for each layer. */
  'rules.get': returns<{ rules: Rules; builtIn: Rules; stale: number }>()(nothing),
  /** The entities are those in [[double brackets]], or else what `starter` finds. */
  'rules.try': returns<Trial>()(z.object({ rules, text: z.string().max(MOST_TRIED_CHARACTERS) })),
  'rules.score': returns<RuleScores>()(z.object({ rules, corpus: name, split: split.optional() })),
  'rules.read': returns<Rules>()(z.object({ path })),
  'rules.write': returns<null>()(z.object({ rules, ...output })),
};
