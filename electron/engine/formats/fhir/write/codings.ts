// A term's codes as a CodeableConcept.
import { CORE, type ConceptKind } from '../../../../contract/concepts/concept.ts';
import type { Link } from '../../../../contract/concepts/links.ts';
import { knownSystem } from '../../../linking/vocabulary/codes.ts';
import { spanText, type Span } from '../../../text/document.ts';
import type { Coder, Term } from '../../coding/coder.ts';
import type { ResourceType } from './classifier.ts';
import { worded } from './elements.ts';

/** From R4's list of code systems, and from HL7 Terminology. */
const SYSTEMS: Record<string, string> = {
  SNOMED: 'http://snomed.info/sct',
  RxNorm: 'http://www.nlm.nih.gov/research/umls/rxnorm',
  LOINC: 'http://loinc.org',
  ICD10CM: 'http://hl7.org/fhir/sid/icd-10-cm',
  ICD10: 'http://hl7.org/fhir/sid/icd-10',
  ICD10PCS: 'http://www.cms.gov/Medicare/Coding/ICD10',
  ICD9CM: 'http://hl7.org/fhir/sid/icd-9-cm',
  ICD9Proc: 'http://hl7.org/fhir/sid/icd-9-cm',
  CPT4: 'http://www.ama-assn.org/go/cpt',
  HCPCS: 'https://www.cms.gov/Medicare/Coding/HCPCSReleaseCodeSets',
  ATC: 'http://www.whocc.no/atc',
  NDC: 'http://hl7.org/fhir/sid/ndc',
  MeSH: 'https://www.nlm.nih.gov/mesh',
  UMLS: 'http://terminology.hl7.org/CodeSystem/umls',
  MedDRA: 'http://terminology.hl7.org/CodeSystem/mdr',
  NCIt: 'http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl',
  OMIM: 'http://www.omim.org',
};

/** A model may mark a drug as a problem, whose Condition must not get the drug's code. */
const KINDS: Record<ResourceType, ConceptKind[]> = {
  Condition: ['problem'],
  MedicationStatement: ['drug', 'therapy'],
  Procedure: ['procedure', 'therapy', 'test'],
  Observation: ['test', 'procedure'],
  AllergyIntolerance: ['drug', 'problem', 'device', 'therapy', 'other'],
  ServiceRequest: ['procedure', 'therapy', 'test', 'device'],
};

export const fitsResource = ({ kind }: Term, type: ResourceType): boolean =>
  kind === undefined || KINDS[type].includes(kind);

export const standardCodes = ({ codes }: Term): Term['codes'] =>
  codes.filter(({ system }) => Object.hasOwn(SYSTEMS, system));

const codingOf = (system: string, code: string, title = ''): object => ({
  system,
  code: worded(code)?.text,
  display: worded(title)?.text,
});

/** A concept that has no standard code gets its own, so that its mentions can still be grouped. */
function ownCoding({ vocabulary, code, name }: Link, hasStandard: boolean): object[] {
  if (vocabulary !== CORE && (hasStandard || Object.hasOwn(SYSTEMS, knownSystem(vocabulary) ?? '')))
    return [];
  const system = `urn:chartmark:vocabulary:${encodeURIComponent(vocabulary.toWellFormed().toLowerCase() || 'unnamed')}`;
  return [codingOf(system, code, name)];
}

/** `text` is the note's own words. */
export function codeableConcept(text: string, term: Term | undefined): object | undefined {
  if (!term?.link) return worded(text);
  const standard = standardCodes(term).map(({ system, code, title }) =>
    codingOf(SYSTEMS[system], code, title),
  );
  const coding = [...standard, ...ownCoding(term.link, standard.length > 0)];
  return { coding: coding.length > 0 ? coding : undefined, ...worded(text) };
}

/** For a reaction or a reason, which stands inside another entity's resource. */
export function problemConcept(text: string, span: Span, coder: Coder): object | undefined {
  const [term, ...others] = coder.termsOf(text, span);
  return codeableConcept(
    spanText(text, span),
    others.length === 0 && fitsResource(term, 'Condition') ? term : undefined,
  );
}
