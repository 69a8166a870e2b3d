// The parts that FHIR resources have in common.
const TERMINOLOGY = 'http://terminology.hl7.org/CodeSystem';
const TAGS = 'urn:chartmark:tags';

/** FHIR allows neither an empty string nor control characters. */
export function worded(text: string): { text: string } | undefined {
  const plain = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return plain === '' ? undefined : { text: plain };
}

export const coded = (system: string, code: string): object => ({
  coding: [{ system: `${TERMINOLOGY}/${system}`, code }],
});

export function metaOf(isHistorical: boolean, isDoubtful = false): object {
  const tag = [{ system: TAGS, code: 'machine-extracted', display: 'Machine-extracted from a note' }];
  if (isHistorical) tag.push({ system: TAGS, code: 'historical', display: 'Before this episode of care' });
  if (isDoubtful) tag.push({ system: TAGS, code: 'doubtful', display: 'Rests on a doubtful word of a scan' });
  return {
    security: [
      {
        system: `${TERMINOLOGY}/v3-ObservationValue`,
        code: 'AIAST',
        display: 'Artificial Intelligence asserted',
      },
    ],
    tag,
  };
}
