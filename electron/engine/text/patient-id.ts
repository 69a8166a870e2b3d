// A patient's id is a value together with the authority that issued it.

export interface PatientId {
  value: string;
  /** Empty where the file names none, as in a table. */
  authority: string;
  /** Another person may have it too, as with a social security number or a hospital's short name. */
  isAlias?: true;
  /** A primary id, which a table may give without its authority. The first of a note's ids always is one. */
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

/** False for a placeholder such as "unknown", which any number of people may have. */
export const namesSomeone = (value: string): boolean =>
  value !== '' &&
  value.length <= LONGEST_VALUE &&
  ![NOT_KNOWN, MASKED, CUT_BY_A_SPREADSHEET].some((pattern) => pattern.test(value));

/** The id as it is shown when the value alone is ambiguous. */
export const fullId = ({ value, authority }: PatientId): string =>
  authority ? `${value}@${authority}` : value;

export const idsOf = ({ patient, patientIds }: Identified): PatientId[] =>
  patientIds ?? (patient ? [{ value: patient, authority: '', isMain: true }] : []);

/** The ids that belong to one person only. A note with any ids has at least one of these. */
export const ownIds = (ids: PatientId[]): PatientId[] => ids.filter(({ isAlias }) => !isAlias);

/** The aliases that the file states, and each main id without its authority. */
export const aliasesOf = (ids: PatientId[]): PatientId[] => [
  ...ids.filter(({ isAlias }) => isAlias),
  ...ids
    .filter(({ isMain, authority }) => isMain && authority)
    .map(({ value }) => ({ value, authority: '' })),
];

/** A key that matches only notes with this as a main id, and not those that list it as a further id. */
export const mainKey = (id: PatientId): string => `main\n${fullId(id)}`;

/** A note is an erased patient's if one of these is among that patient's `keysToRemember`. */
export function keysToSeek(note: Identified): string[] {
  const ids = idsOf(note);
  const main = ownIds(ids).filter(({ isMain }) => isMain);
  return [...new Set([...[...ids, ...aliasesOf(ids)].map(fullId), ...main.map(mainKey)])];
}
