// One spelling for each code system and for its codes, so that vocabularies meet.
import type { Code } from '../vocabulary.ts';

/** The names are OMOP's. Other spellings are given without case or punctuation. */
const SPELLINGS: Record<string, string[]> = {
  SNOMED: ['snomedct', 'snomedctus', 'sct', 'sctid'],
  ICD10CM: [],
  ICD10: ['icd10who'],
  ICD10PCS: [],
  ICD9CM: ['icd9'],
  ICD9Proc: [],
  MeSH: ['msh'],
  RxNorm: ['rxcui', 'rxn'],
  LOINC: ['lnc'],
  UMLS: ['umlscui', 'cui'],
  OMIM: ['mim'],
  NCIt: ['nci'],
  MedDRA: ['mdr'],
  CPT4: ['cpt'],
  HCPCS: [],
  ATC: [],
  NDC: [],
  HPO: ['hp'],
  DOID: [],
  MONDO: [],
  Orphanet: ['ordo', 'orpha'],
  UCUM: [],
};
const SYSTEMS = new Map(
  Object.entries(SPELLINGS).flatMap(([system, others]) =>
    [system.toLowerCase(), ...others].map((spelling) => [spelling, system] as const),
  ),
);
/** As in SNOMEDCT_US_2025_09_01. */
const RELEASE = /_\d{4}(?:_\d\d){0,2}$/;

export function knownSystem(written: string): string | undefined {
  const bare = written.replace(RELEASE, '').toLowerCase();
  return SYSTEMS.get(bare.replace(/[^a-z\d]/g, ''));
}

export const systemName = (written: string): string => knownSystem(written) ?? written.trim();

function withPoint(code: string, at: number): string {
  const bare = code.replace(/\.$/, '');
  return bare.length > at && !/[.-]/.test(bare) ? `${bare.slice(0, at)}.${bare.slice(at)}` : bare;
}

/** `system` is as `systemName` gives it. */
export function codeIn(system: string, written: string): string {
  const prefixed = splitCode(written);
  const code = prefixed?.system === system ? prefixed.code : written.trim();
  if (system === 'ICD10CM' || system === 'ICD10') return withPoint(code.toUpperCase(), 3);
  if (system === 'ICD9CM') return withPoint(code.toUpperCase(), /^e/i.test(code) ? 4 : 3);
  return /^(?:MeSH|UMLS|NCIt|ATC|ICD10PCS|HCPCS|LOINC)$/.test(system) ? code.toUpperCase() : code;
}

export function standardCode(system: string, code: string): Code {
  const name = systemName(system);
  return { system: name, code: codeIn(name, code) };
}

/** MESH:D003924 as its system and code, if the prefix is a known system's. */
export function splitCode(written: string): Code | undefined {
  const colon = written.indexOf(':');
  const system = colon > 0 ? knownSystem(written.slice(0, colon)) : undefined;
  return system ? { system, code: written.slice(colon + 1).trim() } : undefined;
}

/** What a code may be stored as. Where the system is not known, each result holds for one system or for any. */
export function soughtCodes(system: string | null, code: string): { system: string | null; code: string }[] {
  const known = system === null ? splitCode(code) : { system, code };
  if (known) return [standardCode(known.system, known.code)];
  return [
    { system: null, code: code.trim() },
    ...['ICD10CM', 'ICD10', 'MeSH', 'UMLS'].map((name) => standardCode(name, code)),
  ];
}
