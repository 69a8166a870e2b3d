// A patient's id is a value together with the authority that issued it.

export interface PatientId {
  value: string;
  /** Empty where the file names none, as in a table. */
  authority: string;
  /** Another person may have it too, as with a social security number or a hospital's short name. */
  isAlias?: true;
  /** The patient goes by it, so a table may give its value alone. The first of a note's ids always is. */
  isMain?: true;
}

/** A note's patient, as far as a file or a typed id tells. */
export interface Identified {
  patient?: string;
  /** All that the file gives, the best first. Without them, `patient` is a value with no authority. */
  patientIds?: PatientId[];
}

export const SOCIAL_SECURITY = 'SSN';

const LONGEST_VALUE = 500;
const NOT_KNOWN = /^(?:""|unk|unknown|masked|redacted|withheld|null|none|n\/a)$/i;
const MASKED = /^(?:[-*#?._ ]+|x{3}[-x ]*|(?:\*{2}[-* ]*|xxx-xx-)\w{1,4})$/i;
const CUT_BY_A_SPREADSHEET = /^\d[.,]\d+E\+\d+$/;

/** False for what stands in for the ids of any number of people. */
export const namesSomeone = (value: string): boolean =>
  value !== '' &&
  value.length <= LONGEST_VALUE &&
  ![NOT_KNOWN, MASKED, CUT_BY_A_SPREADSHEET].some((pattern) => pattern.test(value));

/** As it is shown where the value alone will not do. */
export const fullId = ({ value, authority }: PatientId): string =>
  authority ? `${value}@${authority}` : value;

export const idsOf = ({ patient, patientIds }: Identified): PatientId[] =>
  patientIds ?? (patient ? [{ value: patient, authority: '', isMain: true }] : []);

/** Those that belong to one person. There is always one, if there are any ids. */
export const ownIds = (ids: PatientId[]): PatientId[] => ids.filter(({ isAlias }) => !isAlias);

/** The stated ones, and each main id without its authority. */
export const aliasesOf = (ids: PatientId[]): PatientId[] => [
  ...ids.filter(({ isAlias }) => isAlias),
  ...ids
    .filter(({ isMain, authority }) => isMain && authority)
    .map(({ value }) => ({ value, authority: '' })),
];

/** Matches only a note that has this as a main id of its own, and not one that has it beside another. */
export const mainKey = (id: PatientId): string => `main\n${fullId(id)}`;

/** A note is an erased patient's if one of these is among that patient's `keysToRemember`. */
export function keysToSeek(note: Identified): string[] {
  const ids = idsOf(note);
  const main = ownIds(ids).filter(({ isMain }) => isMain);
  return [...new Set([...[...ids, ...aliasesOf(ids)].map(fullId), ...main.map(mainKey)])];
}
