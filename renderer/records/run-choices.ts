import { runName, type Layer } from '../../electron/contract/records.ts';
import { modelOfRun, plural } from '../common/words.ts';

export function runChoices(runs: Layer[]): [name: string, text: string][] {
  return runs.map((run) => [runName(run), `${modelOfRun(run)} (${plural(run.documents, 'record')})`]);
}
