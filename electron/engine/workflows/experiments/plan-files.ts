import type { ExperimentPlan } from '../../../contract/experiment-plan.ts';
import { readJsonFile } from '../../formats/json-file.ts';
import { writeTextFile } from '../../formats/output.ts';
import { checkNotWorkspaceFile } from '../../store/workspace-files.ts';
import { parsePlan } from './design.ts';

export const readPlan = (path: string): ExperimentPlan => parsePlan(readJsonFile(path, 'a plan'));

export async function writePlan(plan: unknown, out: string): Promise<void> {
  checkNotWorkspaceFile(out);
  await writeTextFile(out, `${JSON.stringify(parsePlan(plan), null, 2)}\n`);
}
