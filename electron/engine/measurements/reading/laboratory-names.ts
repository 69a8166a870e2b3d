// A laboratory's name for a test, such as "Potassium [Moles/volume] in Serum or Plasma", which a model marks in pieces.
import { conceptsOf, type Span } from '../../text/document.ts';
import { testOfConcept } from '../tests.ts';
import { testWritten, type Subject } from './names.ts';

/** It opens its line or its row, and a number follows it after a colon or in another cell. */
const LABEL =
  /^([ |]{0,8})([a-z\d][^\n\t|:]{2,200}?)(?=(?::[ \t]{0,40}| {0,40}[\t|][ \t|]{0,40}| {2,40})[<>≤≥=]{0,2} ?-?\.?\d)/gim;
/** The parts of LOINC's long names that follow what is measured. */
const PROPERTY = / \[(?:#\/[a-z]+|[A-Z][a-z]{3,}[ /a-zA-Z]*)\](?= in | of | by | --|$)/;
const SPECIMEN =
  / (?:in|of) ((?:\w+ ){0,3}(?:Serum|Plasma|[Bb]lood|Urine|urine|fluid|plasma)(?:,? (?:or )?(?:Plasma|Blood))*(?: sediment)?)(?= by | --|$)/;
const OF_BLOOD = /^(?:(?:arterial|venous|capillary|platelet poor) )?(?:serum|plasma|blood)\b/i;
/** `specimenOf` marks these. */
const MARKED_FLUID = /urine|spinal|pleural|peritoneal|synovial|pericardial/i;

/** Words that only a laboratory's own names have. */
const LOCAL =
  /^e?gfr\W|^glomerular|\b(?:calc|calculated|auto|automated|poct?|ser|bld|chol|conc|ifcc|dcct|ngsp)\b/i;
/** A bracket can hold the unit, or say that the number is no result. */
const NOT_ONLY_A_NAME = /\((?!(?:nih|ifcc|dcct|ngsp|calc\w*|ckd.epi|mdrd)\b)/i;

/** Ways of working a result out, and of shortening a name, which leave it the same test. */
const REWORDINGS: [RegExp, string][] = [
  [
    /^(?:e?gfr|glomerular filtration rate)\W+(?:(?:1\.73|sq|m2?|predicted|estimated|est|non|afr\w*|am\w*|black|ckd|epi|mdrd|20\d\d|cr\w*|if|among|blacks)\b\W*)+$/i,
    'egfr',
  ],
  [/\/(?:hemoglobin\.total|100 (?:leukocytes|erythrocytes)|leukocytes)$/i, ''],
  [
    /\b(?:calc|calculated|auto|automated|poc|poct|ser(?:\/plas)?|whole blood|bld|ifcc|dcct|ngsp|standardi[sz]ed|aligned|nih)\b|\.cardiac\b/gi,
    '',
  ],
  [/ \([^()]*\)|\W+$/g, ''],
  [/^cholesterol (?:in )?((?:non.)?[hl]dl)/i, '$1 cholesterol'],
  [/^cholesterol,? total/i, 'total cholesterol'],
  [/\b([hl]dl)[ -]chol\b/i, '$1 cholesterol'],
  [/\bhgb\b/i, 'hemoglobin'],
  [/\bconc\b/i, 'concentration'],
  [/\bAg$/, 'antigen'],
  [/^([^.,]+)[.,] ?([a-z]+)$/i, '$2 $1'],
];
/** Where LOINC's word is not the clinician's. */
const COMPONENTS = new Map([
  ['leukocytes', 'white-blood-cell-count'],
  ['erythrocytes', 'red-blood-cell-count'],
  ['thyrotropin', 'thyroid-stimulating-hormone'],
  ['urea nitrogen', 'blood-urea-nitrogen'],
  ['natriuretic peptide b', 'b-type-natriuretic-peptide'],
  ['total carbon dioxide', 'bicarbonate-level'],
  ['protein', 'total-protein'],
  ['iron', 'serum-iron'],
  ['iron saturation', 'transferrin-saturation'],
  ['iron binding capacity', 'total-iron-binding-capacity'],
  ['albumin/creatinine', 'urine-albumin-to-creatinine-ratio'],
]);

function reworded(component: string): string {
  return REWORDINGS.reduce((own, [from, to]) => own.replace(from, to).trim(), component);
}

/** Undefined unless it is a laboratory's name. That may be of a test which is not known. */
function readLabel(label: string): { test?: string } | undefined {
  const specimen = SPECIMEN.exec(label);
  const property = PROPERTY.exec(label);
  if (!property && !/^[A-Z]/.test(specimen?.[1] ?? '')) {
    const test = LOCAL.test(label) ? testWritten(reworded(label)) : undefined;
    return test && !NOT_ONLY_A_NAME.test(label) ? { test } : undefined;
  }
  if (specimen && !OF_BLOOD.test(specimen[1]) && !MARKED_FLUID.test(specimen[1])) return {};
  const name = reworded(label.slice(0, Math.min(property?.index ?? Infinity, specimen?.index ?? Infinity)));
  return { test: COMPONENTS.get(name.toLowerCase()) ?? testWritten(name) };
}

/** In place of the pieces of each such name, one subject, whose entity takes the result. Both lists are in order. */
export function withLaboratoryNames(text: string, spans: Span[], subjects: Subject[]): Subject[] {
  const pieces = new Set<Span>();
  const whole: Subject[] = [];
  let next = 0;
  for (const { index, 1: indent, 2: name } of text.matchAll(LABEL)) {
    const start = index + indent.length;
    const end = start + name.length;
    const own: Span[] = [];
    for (; next < spans.length && spans[next].start < end; next++)
      if (spans[next].start >= start) own.push(spans[next]);
    const read = own.length > 0 && !own.some(({ linkedBy }) => linkedBy) && readLabel(name);
    if (!read) continue;
    const { test } = read;
    const named = own.find((span) => test && conceptsOf(span).some((link) => testOfConcept(link) === test));
    // The linker or a person may know a test that the built-in vocabulary lacks.
    const [first] = own;
    const isKnown = !test && first.start === start && /^(?:$| \[| in )/.test(text.slice(first.end, end));
    for (const span of own) pieces.add(span);
    const isOwn = named || (isKnown && !testWritten(text.slice(first.start, first.end)));
    whole.push({
      // "Cholesterol" in "Cholesterol in LDL" is another test, whose code must not go with this value.
      span: named ?? (isOwn ? first : (own.find(({ concept }) => !concept) ?? first)),
      start,
      end,
      name,
      tests: [test],
      isIndirect: !isOwn,
      isReported: true,
    });
  }
  if (whole.length === 0) return subjects;
  return [...subjects.filter(({ span }) => !pieces.has(span)), ...whole].sort(
    (a, b) => a.span.start - b.span.start || b.end - a.end,
  );
}
