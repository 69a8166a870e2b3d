// The model-labelled clinical notes of `training-data`, whose README gives the format.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { globSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Span, Split } from '../../electron/contract/records.ts';
import { read } from './brat-folders.ts';

export const trainingData = join(import.meta.dirname, '../../training-data');

/** The public sets whose licence lets a shipped model learn from them. */
export const SHIPPABLE_SETS = ['mts-dialog', 'aci-bench', 'primock57'] as const;
export type PublicSet = (typeof SHIPPABLE_SETS)[number] | 'mtsamples';

export interface LabelledNote {
  name: string;
  split: Split;
  text: string;
  /** Problems, treatments and tests, with their assertion, status and time. */
  spans: Span[];
  /** Dosages, routes, frequencies and durations. */
  fields: Span[];
}

type Coded = [start: number, end: number, code: string];

const CODES: Record<string, Partial<Span>> = {
  p: { label: 'problem', assertion: 'present' },
  t: { label: 'treatment', assertion: 'present', status: 'active' },
  d: { label: 'treatment', assertion: 'present', status: 'active', isDrug: true },
  x: { label: 'test', assertion: 'present', status: 'active' },
  dose: { label: 'dosage' },
  route: { label: 'route' },
  freq: { label: 'frequency' },
  dur: { label: 'duration' },
  neg: { assertion: 'absent' },
  poss: { assertion: 'possible' },
  cond: { assertion: 'conditional' },
  hypo: { assertion: 'hypothetical' },
  other: { assertion: 'associated_with_someone_else' },
  hist: { historical: true },
  stopped: { status: 'stopped' },
  held: { status: 'held' },
  planned: { status: 'planned' },
  not: { status: 'not-taken' },
  allergy: { status: 'allergy' },
};
const FIELD_LABELS = ['dosage', 'route', 'frequency', 'duration'];

/** MTS-Dialog gives a section's kind in place of its heading, without which "Asthma." says little. */
const HEADINGS: Record<string, string> = {
  'FAM/SOCHX': 'FAMILY AND SOCIAL HISTORY',
  GENHX: 'HISTORY OF PRESENT ILLNESS',
  PASTMEDICALHX: 'PAST MEDICAL HISTORY',
  CC: 'CHIEF COMPLAINT',
  ROS: 'REVIEW OF SYSTEMS',
  PASTSURGICAL: 'PAST SURGICAL HISTORY',
  ALLERGY: 'ALLERGIES',
  EXAM: 'PHYSICAL EXAMINATION',
  EDCOURSE: 'EMERGENCY DEPARTMENT COURSE',
  GYNHX: 'GYNECOLOGIC HISTORY',
  OTHER_HISTORY: 'OTHER HISTORY',
  LABS: 'LABORATORY DATA',
};

const linesOf = <Line>(path: string): Line[] =>
  read(path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function noteOf(name: string, split: Split, text: string, coded: Coded[]): LabelledNote {
  const all = coded.map(([start, end, code]): Span => {
    const parts = code.split('.').map((part) => CODES[part]);
    if (!parts.every(Boolean)) throw new Error(`${name} has the unknown code "${code}".`);
    return Object.assign({ start, end }, ...parts);
  });
  const { spans = [], fields = [] } = Object.groupBy(all, ({ label }) =>
    FIELD_LABELS.includes(label) ? 'fields' : 'spans',
  );
  return { name, split, text, spans, fields };
}

function mtsamples(data: string): [string, { text: string }][] {
  const folder = mkdtempSync(join(tmpdir(), 'mtsamples-'));
  using cleanUp = new DisposableStack();
  cleanUp.defer(() => rmSync(folder, { recursive: true }));
  execFileSync('tar', ['xf', join(data, 'raw/mtsamples.tar.gz'), '-C', folder]);
  return globSync(join(folder, '**/*.txt')).map((file) => [basename(file, '.txt'), { text: read(file) }]);
}

function textsOf(data: string, set: PublicSet): [id: string, { text: string; type?: string }][] {
  if (set === 'mtsamples') return mtsamples(data);
  if (set === 'aci-bench')
    return globSync(join(data, 'raw/aci-bench/*.csv'))
      .flatMap((file) => parse<Record<string, string>>(read(file), { columns: true }))
      .map((row) => [row.encounter_id, { text: row.note }]);
  return linesOf<{ id: string; text: string }>(join(data, `raw/${set}.jsonl`)).map((row) => [row.id, row]);
}

/** `data` is the folder of the public sets. `labels` is a folder of `training-data`. */
export function publicNotes(data: string, set: PublicSet, labels = 'labels'): LabelledNote[] {
  const texts = new Map(textsOf(data, set));
  const path = join(trainingData, labels, `${set}.jsonl`);
  return linesOf<{ id: string; sha256: string; split: Split; spans: Coded[] }>(path).map(
    ({ id, sha256, split, spans }) => {
      const { text = '', type } = texts.get(id) ?? {};
      if (createHash('sha256').update(text).digest('hex') !== sha256)
        throw new Error(`The text of ${set} ${id} is missing, or is not the one that was labelled.`);
      const heading = type ? `${HEADINGS[type] ?? type}: ` : '';
      const moved = spans.map(([start, end, code]): Coded => [
        heading.length + start,
        heading.length + end,
        code,
      ]);
      return noteOf(`${set}-${id}`, split, heading + text, moved);
    },
  );
}

/** Reads "denies {fever|p.neg}". */
export function markedUpNote(name: string, marked: string): LabelledNote {
  const coded: Coded[] = [];
  let removed = 0;
  const text = marked.replace(
    /\{([^{}|]+)\|([a-z.]+)\}/g,
    (whole, words: string, code: string, at: number) => {
      coded.push([at - removed, at - removed + words.length, code]);
      removed += whole.length - words.length;
      return words;
    },
  );
  return noteOf(name, 'train', text, coded);
}

export function inventedNotes(): LabelledNote[] {
  return globSync(join(trainingData, 'invented/*.txt'))
    .sort()
    .flatMap((file) =>
      read(file)
        .split(/^=== [\w-]+.*\n/m)
        .slice(1)
        .map((marked, index) => markedUpNote(`${basename(file, '.txt')}-${index + 1}`, marked)),
    );
}
