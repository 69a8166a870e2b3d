// A cohort's file, with messages for someone who has written it by hand.
import type { z } from 'zod';
import type { Output } from '../../../contract/call.ts';
import { cohortDefinition, type CohortDefinition } from '../../../contract/cohorts/definition.ts';
import { readJsonFile } from '../../formats/json-file.ts';
import { writeTextFile } from '../../formats/output/output.ts';
import { refuse } from '../../formats/wording.ts';

/** How deeply objects and lists may be nested. Each group takes two levels. */
const DEEPEST = 40;

const KEYS = {
  cohort: 'corpus, model, name, description, all, any and none',
  part: 'concept, vocabulary, assertion, status, historical, section, notSection, type, from, to, above, below, atLeast, atMost, unit, minNotes, minMentions, within and name',
  within: 'days, minDays, and one of after, before and of',
};

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((own) => isDeeperThan(own, depth - 1));
}

function keysAt(path: PropertyKey[]): string {
  if (path.length === 0) return `A cohort can have ${KEYS.cohort}.`;
  if (path.at(-1) === 'within') return `It can have ${KEYS.within}.`;
  if (path.at(-2) === 'within') return 'The other event can have no name, counts or "within" of its own.';
  return `A group has all, any or none. A criterion can have ${KEYS.part}.`;
}

function reasonOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys')
    return `"${issue.keys[0]}" is not known here. ${keysAt(issue.path)}`;
  if (issue.code === 'invalid_value') return `it must be one of: ${issue.values.join(', ')}.`;
  if (issue.code !== 'invalid_type') return `${issue.message}.`;
  if (issue.input === undefined) return 'it is missing.';
  const kinds: Record<string, string> = {
    number: 'a number, without quotation marks',
    int: 'a whole number',
    string: 'a text in quotation marks',
    array: 'a list in square brackets',
    object: 'in braces, as in {"concept": "asthma"}',
  };
  return `it must be ${kinds[issue.expected] ?? issue.expected}.`;
}

/** `what` names it in a message. */
export function parseCohort(given: unknown, what = 'The cohort'): CohortDefinition {
  if (isDeeperThan(given, DEEPEST)) refuse(`${what} has too many groups inside one another.`);
  const { data, error } = cohortDefinition.safeParse(given, { reportInput: true });
  if (data) return data;
  // A misspelt key also shows as a missing one, and says more.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0];
  const place = issue.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return refuse(`${what} cannot be used${place ? `, at ${place.slice(1)}` : ''}: ${reasonOf(issue)}`);
}

/** `changes` take the place of what the file has. */
export function readCohort(path: string, changes: Partial<CohortDefinition> = {}): CohortDefinition {
  const given = readJsonFile(path, 'a cohort');
  const isObject = typeof given === 'object' && given !== null && !Array.isArray(given);
  if (!isObject) refuse(`${path} is not a cohort, which is one object in braces.`);
  return parseCohort({ ...given, ...changes }, path);
}

export const cohortJson = (cohort: CohortDefinition): string => JSON.stringify(cohort, null, 2);

export async function writeCohort(cohort: CohortDefinition, output: Output): Promise<void> {
  await writeTextFile({ ...output, format: 'cohort' }, `${cohortJson(cohort)}\n`);
}
