import { stepKinds } from '../../contract/medications.ts';
import {
  fieldKinds,
  labelKinds,
  type EntryTexts,
  type FieldKind,
  type LabelKind,
  type Rules,
} from '../../contract/rules.ts';
import { spanText, type MedicationEntry, type Span } from '../text/document.ts';

export type KindOf = (label: string) => LabelKind | undefined;

export function kindsOfLabels({ labels }: Rules): KindOf {
  const kinds = new Map(
    labelKinds.flatMap((kind) => labels[kind].map((label) => [label.toLowerCase(), kind])),
  );
  return (label) => kinds.get(label.toLowerCase());
}

/** A treatment that the model took for a drug, or a span whose label stands for drugs. */
export function isDrug(span: Pick<Span, 'label' | 'isDrug'>, kindOf: KindOf): boolean {
  return span.isDrug === true || kindOf(span.label) === 'drug';
}

/** A filter that finds any of them finds the entry. */
export function namesOf({ drug, otherNames = [] }: MedicationEntry): Span[] {
  return [drug, ...otherNames];
}

/** What a span is in an entry. A problem that is tied to a drug is its reason. */
export function fieldKindOf({ label }: Pick<Span, 'label'>, kindOf: KindOf): FieldKind | undefined {
  const kind = kindOf(label);
  return kind === 'problem' ? 'reason' : fieldKinds.find((own) => own === kind);
}

export function fieldsByKind(fields: Span[], kindOf: KindOf): Record<FieldKind, Span[]> {
  const groups = Object.groupBy(fields, (field) => fieldKindOf(field, kindOf) ?? 'none');
  return Object.fromEntries(fieldKinds.map((kind) => [kind, groups[kind] ?? []])) as Record<
    FieldKind,
    Span[]
  >;
}

const wordsOf = (text: string, spans: Span[]): string[] =>
  spans.map((span) => spanText(text, span).replace(/\s+/g, ' '));

/** Several of one kind are parted by semicolons. */
export function fieldTexts(text: string, fields: Span[], kindOf: KindOf): Record<FieldKind, string> {
  return Object.fromEntries(
    Object.entries(fieldsByKind(fields, kindOf)).map(([kind, spans]) => [
      kind,
      [...new Set(wordsOf(text, spans))].join('; '),
    ]),
  ) as Record<FieldKind, string>;
}

/** An entry as the cells of a table. With steps, a dosage, frequency or duration is given for each step in turn. */
export function entryTexts(text: string, entry: MedicationEntry, kindOf: KindOf): EntryTexts {
  const { fields, steps = [], otherNames = [], previous = [] } = entry;
  const texts = fieldTexts(text, fields, kindOf);
  const byKind = steps.map((step) => fieldsByKind(step, kindOf));
  const inSteps = new Set(steps.flat());
  const apart = fieldsByKind(
    fields.filter((field) => !inSteps.has(field)),
    kindOf,
  );
  for (const kind of stepKinds) {
    const each = byKind.map((step) => wordsOf(text, step[kind]).join(' '));
    if (!each.some(Boolean)) continue;
    const inTurn = each.map((words) => words || 'not stated').join(', then ');
    texts[kind] = [...wordsOf(text, apart[kind]), inTurn].join('; ');
  }
  return {
    ...texts,
    steps: byKind
      .map((step) =>
        stepKinds
          .map((kind) => wordsOf(text, step[kind]).join(' '))
          .filter(Boolean)
          .join(', '),
      )
      .join('; then '),
    otherNames: wordsOf(text, otherNames).join('; '),
    previous: wordsOf(text, previous).join(' '),
  };
}
