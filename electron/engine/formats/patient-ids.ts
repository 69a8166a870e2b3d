// Puts the identifiers that a message or a document gives its patient in order, whatever its format.
import { namesSomeone, SOCIAL_SECURITY, type PatientId } from '../text/patient-id.ts';
import { MAX_PATIENT_IDS } from './limits.ts';
import { refuse } from './wording.ts';

/** The best first. `patient` is any other number that one person has, and `other` an account's, a policy's or the like. */
const KINDS = ['record', 'patient', 'national', 'social-security', 'other'] as const;
export type IdKind = (typeof KINDS)[number];

export interface StatedId {
  value: string | undefined;
  kind: IdKind;
  /** The names of its authority, the most exact last. */
  authorities: (string | undefined)[];
  /** It may be another authority's, so it serves only where there is no better id. */
  isPresumed?: boolean;
  /** Which of the authority's series of numbers it is in, where that is not its record numbers. */
  series?: string;
}

const MOST_IDS = 20;
const SOCIAL_SECURITY_NAMES =
  /^(?:SS|SSN|SSA|USSSA|2\.16\.840\.1\.113883\.4\.1|https?:\/\/hl7\.org\/fhir\/sid\/us-ssn)$/;
/** Driving licences, passports, Medicare and Medicaid, and the numbers of providers and taxpayers. */
const OTHER_AUTHORITIES =
  /^2\.16\.840\.1\.113883\.4\.(?:[2-6]|(?:3|330)\.\d+|572|927)$|hl7\.org\/fhir\/sid\/(?:us-|passport)/;
/** What clerks type where they have no number. */
const FILLER = /^(?:[0 -]+|9[9 -]{4,}|1[1 -]{6,}|123-?45-?6789)$/;

/** From HL7's table 0203, which FHIR uses too. An identifier with no type is taken for a patient's number. */
export function kindOfType(type = ''): IdKind {
  if (/^MRN?$/.test(type)) return 'record';
  if (/^(?:SSN?|SB)$/.test(type)) return 'social-security';
  if (/^(?:NHS?|NI|NN\w*|JHN|HC)$/.test(type)) return 'national';
  return /^(?:AN\w?|VN|MB|SN|MA|MC|DL|PPN|GI|GN|TAX|TN|BA|NIIP|NPI|WC|ACSN)$/.test(type)
    ? 'other'
    : 'patient';
}

/** An OID is the same in HL7 v2, CDA and FHIR, which alone writes it as an address. */
function plainAuthority(name: string): string {
  const own = name.trim().replace(/^urn:(?:oid|uuid):/i, '');
  return (own.includes('://') ? own.replace(/\/$/, '') : own.toUpperCase()).toWellFormed();
}

type CheckedId = Omit<StatedId, 'authorities'> & { value: string; authorities: string[] };

function checked(stated: StatedId): CheckedId {
  const value = stated.value?.trim().toWellFormed() ?? '';
  const authorities = [...new Set(stated.authorities.map((name) => plainAuthority(name ?? '')))].filter(
    (name) => name,
  );
  const isSocialSecurity =
    stated.kind === 'social-security' ||
    authorities.some((name) => SOCIAL_SECURITY_NAMES.test(name)) ||
    (stated.kind === 'patient' && /^\d{3}-\d\d-\d{4}$/.test(value));
  if (isSocialSecurity) return { value, kind: 'social-security', authorities: [SOCIAL_SECURITY] };
  const kind = authorities.some((name) => OTHER_AUTHORITIES.test(name)) ? 'other' : stated.kind;
  return { ...stated, value, kind, authorities };
}

function formsOf({ value, kind, authorities, series, isPresumed }: CheckedId, isFirst: boolean): PatientId[] {
  // These are too unreliable to keep beside a better id.
  if (!isFirst && (kind === 'other' || isPresumed || authorities.length === 0)) return [];
  const inSeries = authorities.map((name) => (series ? `${name} ${series}` : name));
  const names = [...(isFirst && series && kind !== 'other' ? authorities : []), ...inSeries];
  return (names.length > 0 ? names : ['']).map((authority, at) => ({
    value,
    authority,
    ...((at < names.length - 1 || (!isFirst && kind === 'social-security')) && { isAlias: true }),
    ...((isFirst || kind === 'record') && { isMain: true }),
  }));
}

/** Those that name somebody, the record number first. */
export function rankedIds(stated: StatedId[]): PatientId[] {
  if (stated.filter(({ value }) => value).length > MAX_PATIENT_IDS)
    refuse(`It gives one patient more than the limit of ${MAX_PATIENT_IDS} ids.`);
  const usable = stated.map(checked).filter(({ value }) => namesSomeone(value));
  const real = usable.filter(({ value }) => !FILLER.test(value));
  // By itself, 0000 may be a record number.
  return (real.length > 0 ? real : usable.filter(({ kind }) => kind === 'record' || kind === 'patient'))
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))
    .slice(0, MOST_IDS)
    .flatMap((id, at) => formsOf(id, at === 0));
}
