import { readFileSync, statSync } from 'node:fs';
import { UserError } from '../../../contract/errors.ts';
import type { ExperimentPlan } from '../../../contract/experiment-plan.ts';
import { decode } from '../../formats/decode.ts';
import { writeTextFile } from '../../formats/output.ts';
import { checkNotWorkspaceFile } from '../../store/workspace.ts';
import { parsePlan } from './design.ts';

const MOST_MEGABYTES = 5;

export function readPlan(path: string): ExperimentPlan {
  if (statSync(path).size > MOST_MEGABYTES * 2 ** 20)
    throw new UserError('bad-input', `${path} is over the limit of ${MOST_MEGABYTES} MB for a plan.`);
  const { text } = decode(readFileSync(path), undefined);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The rest of the message quotes the file, which might be a note.
    const place = /\(line \d+ column \d+\)/.exec((error as Error).message)?.[0];
    throw new UserError(
      'bad-input',
      `${path} is not valid JSON${place ? ` ${place}` : ''}. Look for a missing or extra comma, bracket or straight quotation mark.`,
    );
  }
  return parsePlan(value);
}

export async function writePlan(plan: unknown, out: string): Promise<void> {
  checkNotWorkspaceFile(out);
  await writeTextFile(out, `${JSON.stringify(parsePlan(plan), null, 2)}\n`);
}
