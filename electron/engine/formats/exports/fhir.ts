// FHIR R4 resources for what a note says of its own patient, each marked as a machine's work.
import { hash } from 'node:crypto';
import type { LabelKind } from '../../../contract/rules.ts';
import { fieldsByKind, fieldTexts } from '../../clinical/entry-fields.ts';
import { spanKey, type Document, type Span } from '../../text/document.ts';
import type { Writing } from '../losses.ts';
import { listedEntities } from './entities.ts';

export interface Resource {
  resourceType: string;
}

const TERMINOLOGY = 'http://terminology.hl7.org/CodeSystem';
const META = {
  security: [
    {
      system: `${TERMINOLOGY}/v3-ObservationValue`,
      code: 'AIAST',
      display: 'Artificial Intelligence asserted',
    },
  ],
  tag: [
    { system: 'urn:chartmark:tags', code: 'machine-extracted', display: 'Machine-extracted from a note' },
  ],
};
const RESOURCE_TYPES: Partial<Record<LabelKind, string>> = {
  problem: 'Condition',
  drug: 'MedicationStatement',
  treatment: 'Procedure',
  test: 'Observation',
};
export const resourceTypes = Object.values(RESOURCE_TYPES);

/** FHIR allows neither an empty string nor control characters. */
const worded = (text: string): { text: string } | undefined => {
  const plain = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return plain === '' ? undefined : { text: plain };
};

function subjectOf(patient: string | undefined): object {
  if (!patient) return { display: 'Unknown patient' };
  return {
    reference: /^[A-Za-z\d.-]{1,64}$/.test(patient) ? `Patient/${patient}` : undefined,
    identifier: { value: worded(patient)?.text },
  };
}

function medicationOf({ text }: Document, fields: Span[], { kindOf }: Writing): object {
  const { dosage, route, frequency, duration } = fieldTexts(text, fields, kindOf);
  // "As needed for pain" does not say that the patient has any.
  const reasons = fieldsByKind(fields, kindOf).reason.filter(
    ({ assertion = 'present' }) => assertion === 'present',
  );
  const [instruction, reason, timing] = [
    worded(`${dosage} ${route} ${frequency} ${duration}`),
    worded(fieldTexts(text, reasons, kindOf).reason),
    worded(frequency),
  ];
  return {
    reasonCode: reason && [reason],
    dosage: instruction && [{ ...instruction, route: worded(route), timing: timing && { code: timing } }],
  };
}

export function resourcesOf(document: Document, writing: Writing): Resource[] {
  const [{ id, patient, date, entries = [] }, { account, kindOf, system }] = [document, writing];
  const byDrug = Map.groupBy(entries, ({ drug }) => spanKey(drug));
  const tied = new Set(entries.flatMap(({ fields }) => fields.map(spanKey)));
  const resources = listedEntities(document).flatMap(({ span, entity }) => {
    const [kind, code] = [kindOf(span.label), worded(entity.text)];
    const resourceType = kind && RESOURCE_TYPES[kind];
    if (!resourceType || !code) {
      if (!tied.has(spanKey(span))) account.lose('noResource');
      return [];
    }
    if (span.assertion !== 'present' && !(span.assertion === 'possible' && kind === 'problem')) {
      account.lose('notThePatients');
      return [];
    }
    const confidence = entity.confidence === undefined ? '' : `, with a confidence of ${entity.confidence}`;
    const common = {
      ...{
        resourceType,
        id: hash('sha256', JSON.stringify([id, patient, date, spanKey(span), code.text]), 'hex').slice(0, 32),
        meta: META,
        subject: subjectOf(patient),
      },
      note: [
        worded(
          `Machine-extracted by ${system} from note ${id}${date ? ` of ${date}` : ''}, characters ${entity.start} to ${entity.end}${confidence}. Assertion: ${span.assertion}.`,
        ),
      ],
    };
    if (kind === 'problem') {
      const status = span.assertion === 'possible' ? 'differential' : 'unconfirmed';
      return {
        ...common,
        code,
        verificationStatus: { coding: [{ system: `${TERMINOLOGY}/condition-ver-status`, code: status }] },
        recordedDate: date,
      };
    }
    if (kind !== 'drug') return { ...common, status: 'unknown', code };
    const fields = (byDrug.get(spanKey(span)) ?? []).flatMap((entry) => entry.fields);
    return {
      ...common,
      status: 'unknown',
      medicationCodeableConcept: code,
      dateAsserted: date,
      ...medicationOf(document, fields, writing),
    };
  });
  account.spans += resources.length;
  if (!patient && resources.length > 0) account.lose('noSubject');
  return resources;
}
