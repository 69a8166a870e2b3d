// A corpus's labels, and what a person does to a note's annotations.
import { z } from 'zod';
import type { Label, Span } from './records.ts';

/** The colours that labels can have, in the order that they are handed out. */
export const labelColours = {
  Red: 8,
  Green: 150,
  Blue: 215,
  Purple: 275,
  Orange: 38,
  Teal: 185,
  Pink: 325,
  Lime: 85,
  Indigo: 245,
  Yellow: 55,
  Magenta: 300,
  Leaf: 120,
};

/** The built-in model's labels, which have the same colours wherever those are free. */
export const usualHues = new Map([
  ['problem', labelColours.Red],
  ['treatment', labelColours.Green],
  ['test', labelColours.Blue],
]);

/** The editor's own commands use none of these. */
export const labelKeys = [...'123456789abcdefghijklmnopqrstuvwxyz0'];

export const MAX_LABEL_LENGTH = 60;

export const labelName = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(MAX_LABEL_LENGTH)
  .regex(/^\P{Cc}*$/u, 'must be one line');

export const labelLook = z.object({
  hue: z.number().int().min(0).max(359).optional(),
  /** A label that had this key gets the other's in exchange. */
  key: z.enum(labelKeys).nullable().optional(),
});
export type LabelLook = z.infer<typeof labelLook>;

/** The corpus's label that a model's label stands for, if there is one. */
export function labelFor(labels: Label[], modelLabel: string): Label | undefined {
  return (
    labels.find(({ name }) => name === modelLabel) ??
    labels.find(({ aliases }) => aliases.includes(modelLabel)) ??
    labels.find(({ name }) => name.toLowerCase() === modelLabel.toLowerCase())
  );
}

const offset = z.number().int().min(0);
const spans = z
  .array(
    z.object({
      start: offset,
      end: offset,
      label: z.string(),
      fragments: z
        .array(z.tuple([offset, offset]))
        .min(2)
        .optional(),
    }),
  )
  .default([]);

/** Names spans by place and label, so it can be sent twice, and is safe whatever else has been written meanwhile. */
export const annotationEdit = z.object({
  remove: spans,
  add: spans,
  unreject: spans,
  reject: spans,
  finished: z.boolean().optional(),
});
export type AnnotationEdit = z.infer<typeof annotationEdit>;

export interface NoteAnnotations {
  spans: Span[];
  /** Never to be suggested again, by any model. */
  rejected: Span[];
  /** Marked so, or imported. Only then are its spans trained on or scored against. */
  finished: boolean;
}
