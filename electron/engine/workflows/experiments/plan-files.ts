import type { Output } from '../../../contract/call.ts';
import type { ExperimentPlan } from '../../../contract/learning/experiment-plan.ts';
import { readJsonFile } from '../../formats/json-file.ts';
import { writeTextFile } from '../../formats/output/output.ts';
import { parsePlan } from './design.ts';

export const readPlan = (path: string): ExperimentPlan => parsePlan(readJsonFile(path, 'a plan'));

export async function writePlan(plan: unknown, output: Output): Promise<void> {
  await writeTextFile({ ...output, format: 'plan' }, `${JSON.stringify(parsePlan(plan), null, 2)}\n`);
}
