// How an entity's facts, and what decided them, read in the reader.
import type { CarriedCorrection, Fact, FactValue } from '../../electron/contract/corrections.ts';
import { assertions, statuses, statusNames, type Range, type Span } from '../../electron/contract/records.ts';
import { assertionNames } from '../../electron/contract/rules.ts';

export const factNames: Record<Fact, string> = {
  assertion: 'Assertion',
  status: 'Status',
  historical: 'Time',
};

export const factChoices: Record<Fact, [value: FactValue, name: string][]> = {
  assertion: assertions.map((assertion) => [assertion, assertionNames[assertion]]),
  status: statuses.map((status) => [status, statusNames[status]]),
  historical: [
    [false, 'This episode'],
    [true, 'Historical'],
  ],
};

export function sourceOf(span: Span, fact: Fact): Span['assertedBy'] {
  return { assertion: span.assertedBy, status: span.statusBy, historical: span.historicalBy }[fact];
}

/** Undefined if nobody has decided it, as in a note that the rules cannot read. */
export function valueOf(span: Span, fact: Fact, isRead: boolean): FactValue | undefined {
  if (fact !== 'historical') return span[fact];
  return isRead || span.historicalBy ? Boolean(span.historical) : undefined;
}

/** Those that set it apart from an entity that is present, active and of this episode. */
export function qualifiersOf({ assertion, status, historical }: Span): string[] {
  return [
    assertion && assertion !== 'present' && assertionNames[assertion].toLowerCase(),
    status && status !== 'active' && statusNames[status].toLowerCase(),
    historical && 'historical',
  ].filter((words) => typeof words === 'string');
}

function quoted(text: string, pieces: Range[]): string {
  return `“${pieces.map((piece) => text.slice(...piece)).join(' … ')}”`;
}

export function causeOf(text: string, span: Span, fact: Fact, carried?: CarriedCorrection): string {
  const source = sourceOf(span, fact);
  if (source === 'file') return 'From the imported file';
  if (source === 'person')
    return carried
      ? `Corrected on ${carried.from.map(({ pieces }) => quoted(text, pieces)).join(' and ')}`
      : 'Corrected here';
  if (fact !== 'assertion') return 'By the rules';
  return span.cue ? `Because of ${quoted(text, [span.cue])}` : 'No cue says otherwise';
}

export function disputeOf(text: string, { fact, from }: CarriedCorrection): string {
  const corrections = from.map(({ pieces, value }) => {
    const [, name] = factChoices[fact].find(([own]) => own === value)!;
    return `${quoted(text, pieces)} was corrected to ${name}`;
  });
  return `${corrections.join(', and ')}. Choose the ${factNames[fact].toLowerCase()} of the whole entity.`;
}

/** The heading as it is written and, where that differs, the section that it stands for. */
export function placeOf({ heading, section }: Span): string {
  if (!heading) return section ? `In ${section}` : 'Under no heading';
  const isSame = heading.toLowerCase() === section?.toLowerCase();
  return `Under “${heading}”${section && !isSame ? ` · ${section}` : ''}`;
}
