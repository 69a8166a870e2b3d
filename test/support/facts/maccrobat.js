// MACCROBAT's medication spans, and the MODIFY relations that tie a field to a drug.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseBrat } from '../../../electron/engine/formats/brat/read.ts';

const LABELS = {
  Medication: 'drug',
  Dosage: 'dosage',
  Administration: 'route',
  Frequency: 'frequency',
  Duration: 'duration',
};
const PROBLEMS = ['Sign_symptom', 'Disease_disorder'];

function reportOf(file) {
  const annotations = readFileSync(file.replace(/txt$/, 'ann'), 'utf8');
  const spans = new Map();
  for (const { item, label, ranges } of parseBrat(annotations).claims) {
    const own = LABELS[label] ?? (PROBLEMS.includes(label) ? 'problem' : undefined);
    if (own && ranges) spans.set(item, { start: ranges[0][0], end: ranges.at(-1)[1], label: own });
  }
  for (const [, event, span] of annotations.matchAll(/^(E\d+)\t\w+:(T\d+)/gm))
    if (spans.has(span)) spans.set(event, spans.get(span));
  const ties = Array.from(annotations.matchAll(/^R\d+\tMODIFY Arg1:(\w+) Arg2:(\w+)/gm), ([, ...ids]) =>
    ids.map((id) => spans.get(id)),
  )
    .map((pair) => (pair[0]?.label === 'drug' ? pair.reverse() : pair))
    .filter(
      ([field, drug]) =>
        drug?.label === 'drug' && field && field.label !== 'drug' && field.label !== 'problem',
    );
  return {
    id: basename(file, '.txt'),
    text: readFileSync(file, 'utf8'),
    spans: [...new Set(spans.values())],
    ties,
  };
}

/** Unpacks it into `folder`. The test reports are those of the concepts task. */
export function maccrobat(data, folder) {
  execFileSync('tar', ['xf', join(data, 'labelled/maccrobat.tar.xz'), '-C', folder]);
  const tested = globSync('*.txt', { cwd: join(data, 'tasks/concepts/test') }).map((file) =>
    basename(file, '.txt'),
  );
  return Object.groupBy(globSync(join(folder, '**/*.txt')).sort().map(reportOf), ({ id }) =>
    tested.includes(id) ? 'test' : 'development',
  );
}

/**
 * Over pairs of a field and a drug, by any of its names. A replaced dose is still that drug's. Reasons are left out, since
 * MACCROBAT does not tie them this way.
 */
export function tieScore(reports, entriesOf) {
  const counts = { right: 0, gold: 0, found: 0 };
  const keyOf = ([field, drug]) => `${field.start} ${field.end} ${drug.start} ${drug.end}`;
  for (const { text, spans, ties } of reports) {
    const entries = entriesOf(text, spans);
    const found = entries.flatMap(({ drug, fields, previous = [] }) =>
      [...fields, ...previous].filter(({ label }) => label !== 'problem').map((field) => [field, drug]),
    );
    const drugNamed = (name) => entries.find(({ otherNames }) => otherNames?.includes(name))?.drug ?? name;
    const given = ties.map(([field, name]) => [field, drugNamed(name)]);
    const [gold, ours] = [given, found].map((pairs) => new Set(pairs.map(keyOf)));
    counts.right += gold.intersection(ours).size;
    counts.gold += gold.size;
    counts.found += ours.size;
  }
  return { ...counts, f1: (200 * counts.right) / (counts.gold + counts.found) };
}

/** Without the fields that MACCROBAT ties to no drug, such as a symptom's duration, so that only the choice of drug is scored. */
export function withTiedFieldsOnly(reports) {
  return reports.map((report) => ({
    ...report,
    spans: report.spans.filter(
      (span) => ['drug', 'problem'].includes(span.label) || report.ties.some(([field]) => field === span),
    ),
  }));
}
