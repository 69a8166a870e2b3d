// Jobs on one note that has very many entities, on one line.
import { join } from 'node:path';
import { fromBrackets } from '../../../electron/engine/clinical/brackets.ts';
import { i2b2InexactMatches } from '../../../electron/engine/evaluation/i2b2-inexact.ts';
import { differencesBetween } from '../../../electron/engine/evaluation/mistakes.ts';
import { Scorer } from '../../../electron/engine/evaluation/score.ts';
import { folderWith, newWorkspace, run } from './support.js';

const ORDER = 'No [[cough]], on [[aspirin|drug]] [[81 mg|dosage]] for [[pain]], allergic to [[sulfa|drug]], ';
const FORMATS = ['jsonl', 'csv', 'xlsx', 'omop', 'fhir', 'brat', 'conll', 'i2b2-2010', 'i2b2-2009'];

const exported = (request) => async (n) => {
  const { text, spans } = fromBrackets(ORDER.repeat(n / 5));
  const folder = folderWith({ 'a.jsonl': JSON.stringify({ patient: '7', text, entities: spans }) });
  const [workspace, out] = [newWorkspace(), join(folderWith({}), 'out')];
  await run(workspace, { kind: 'import', corpus: 'notes', paths: [folder] });
  return () =>
    run(workspace, { kind: 'export', corpus: 'notes', out, ...request }).finally(() => workspace.close());
};

const tagged = (repeated) => (n) => {
  const [paths, out] = [[folderWith({ 'a.txt': repeated.repeat(n) })], join(folderWith({}), 'out.jsonl')];
  const workspace = newWorkspace();
  return () =>
    run(workspace, { kind: 'tag', paths, out, format: 'jsonl', model: 'starter' }).finally(() =>
      workspace.close(),
    );
};

/** No span of one side meets one of the other. */
const compared = (compare, gap) => (n) => {
  const { text, spans } = fromBrackets(`[[cough]]${gap}[[rash]]${gap}`.repeat(n));
  const [gold, found] = [0, 1].map((side) => spans.filter((_, at) => at % 2 === side));
  return () => compare(gold, found, text);
};

export const jobCases = {
  ...Object.fromEntries(FORMATS.map((format) => [`export: ${format}`, exported({ format })])),
  'export: medications': exported({ format: 'csv', rows: 'medications' }),
  'export: patients': exported({ format: 'csv', rows: 'patients' }),
  'export: a filter': exported({ format: 'jsonl', text: 'aspirin' }),
  'tag: one sentence': tagged('cough and '),
  'tag: abbreviations': tagged('heart failure (HF) '),
  'scores: exact and overlap': compared((gold, found) => new Scorer().add(gold, found), ' '),
  'scores: errors': compared(differencesBetween, ' '),
  'scores: i2b2': compared((gold, found, text) => i2b2InexactMatches(text, gold, found), ' '),
  'scores: i2b2, in one word': compared((gold, found, text) => i2b2InexactMatches(text, gold, found), '/'),
};
