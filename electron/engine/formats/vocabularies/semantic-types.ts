// The kind of concept that a UMLS semantic type or a SNOMED CT semantic tag stands for.
import type { ConceptKind } from '../../linking/vocabulary.ts';

/** `undefined` is for what may be several kinds: potassium is both a drug and a test. */
function kindsIn(lists: [ConceptKind | undefined, string][]): (type: string) => ConceptKind | undefined {
  const kinds = new Map(
    lists.flatMap(([kind, types]) => types.split(', ').map((type) => [type, kind] as const)),
  );
  return (type) => (kinds.has(type) ? kinds.get(type) : 'other');
}

export const kindOfSemanticType = kindsIn([
  ['problem', 'T019, T020, T033, T037, T046, T047, T048, T049, T184, T190, T191'],
  ['drug', 'T121, T195, T200'],
  ['test', 'T059, T060, T201'],
  ['procedure', 'T058, T061'],
  ['device', 'T074, T203'],
  [
    undefined,
    'T004, T005, T007, T034, T103, T104, T109, T114, T116, T122, T123, T125, T126, T127, T129, T130, T131, T196, T197',
  ],
]);

export const kindOfSemanticTag = kindsIn([
  ['problem', 'disorder, finding'],
  ['drug', 'product, medicinal product, medicinal product form, clinical drug, real clinical drug'],
  ['test', 'observable entity'],
  ['procedure', 'procedure'],
  ['device', 'physical object'],
  ['therapy', 'regime/therapy'],
  [undefined, 'substance, morphologic abnormality, situation, event, organism, assessment scale'],
]);

/** Where a concept has several types, the one with the highest of these decides. */
export const weightOfKind = (kind: ConceptKind | undefined): number => (kind === 'other' ? 1 : kind ? 3 : 2);

/** A fully specified name, as in "Asthma (disorder)". */
export function splitSemanticTag(name: string): [name: string, tag?: string] {
  const start = name.endsWith(')') ? name.lastIndexOf(' (') : -1;
  return start > 0 ? [name.slice(0, start), name.slice(start + 2, -1)] : [name];
}
