import { fieldKinds, type FieldKind, type LabelKind } from '../../contract/rules.ts';
import { spanText, type Span } from '../text/document.ts';

export type KindOf = (label: string) => LabelKind | undefined;

/** A problem that is tied to a drug is its reason. */
export function fieldsByKind(fields: Span[], kindOf: KindOf): Record<FieldKind, Span[]> {
  const groups = Object.groupBy(fields, ({ label }) =>
    kindOf(label) === 'problem' ? 'reason' : (kindOf(label) ?? 'none'),
  );
  return Object.fromEntries(fieldKinds.map((kind) => [kind, groups[kind] ?? []])) as Record<
    FieldKind,
    Span[]
  >;
}

/** Several of one kind are parted by semicolons. */
export function fieldTexts(text: string, fields: Span[], kindOf: KindOf): Record<FieldKind, string> {
  const worded = (spans: Span[]): string =>
    [...new Set(spans.map((span) => spanText(text, span).replace(/\s+/g, ' ')))].join('; ');
  return Object.fromEntries(
    Object.entries(fieldsByKind(fields, kindOf)).map(([kind, spans]) => [kind, worded(spans)]),
  ) as Record<FieldKind, string>;
}
