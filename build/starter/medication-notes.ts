// The labelled clinical notes as the medication output learns from them: drugs and their fields.
import type { Random } from '../../electron/engine/common/random.ts';
import { annotatedSentences } from '../../electron/engine/taggers/examples.ts';
import type { Span } from '../../electron/engine/text/document.ts';
import type { LabelledNote } from './labelled-notes.ts';

const ROUTE_IN_FRONT =
  /^(IV|I\.V\.|IM|PO|p\.o\.|subq|subcu|oral|intravenous|intramuscular|subcutaneous|sublingual|topical|inhaled|nebuli[sz]ed|intranasal|transdermal|rectal)\s+(?!contracept|rehydrat|push|piggy)/i;

/** "IV ceftriaxone" is one treatment, but a route and a drug. */
function drugWithRoute(text: string, { start, end }: Span): Span[] {
  const [front, route] = ROUTE_IN_FRONT.exec(text.slice(start, end)) ?? ['', ''];
  const drug = { start: start + front.length, end, label: 'drug' };
  return route ? [{ start, end: start + route.length, label: 'route' }, drug] : [drug];
}

export function withMedicationLabels(note: LabelledNote): LabelledNote {
  const drugs = note.spans.filter(({ isDrug }) => isDrug).flatMap((drug) => drugWithRoute(note.text, drug));
  return { ...note, spans: [...drugs, ...note.fields] };
}

/** The chance that a sentence with no drug is kept. Those with a treatment or a number are the ones that can mislead. */
const KEPT = { treatment: 0.5, number: 0.2, other: 0.05 };

/** Most sentences have no drug, and reading them all twice would double the time of training. */
export function medicationSentences(note: LabelledNote, random: Random): LabelledNote {
  const spans: Span[] = [];
  let text = '';
  for (const { tokens, gold } of annotatedSentences(withMedicationLabels(note))) {
    const start = tokens[0].start;
    const end = tokens.at(-1)!.end;
    const sentence = note.text.slice(start, end).replace(/\s/g, ' ');
    const isTreated = note.spans.some(
      (span) => span.label === 'treatment' && span.start >= start && span.end <= end,
    );
    const chance = KEPT[isTreated ? 'treatment' : /\d/.test(sentence) ? 'number' : 'other'];
    if (gold.length === 0 && random.uniform() >= chance) continue;
    const shift = text.length - start;
    for (const span of gold)
      spans.push({ start: span.start + shift, end: Math.min(span.end, end) + shift, label: span.label });
    text += `${sentence}\f`;
  }
  return { ...note, text, spans };
}
