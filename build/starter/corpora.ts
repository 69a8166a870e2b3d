// The public sets, as folders that the product can import. Dev and test documents are in none but those named so.
import { execFileSync } from 'node:child_process';
import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import type { Split } from '../../electron/contract/records.ts';
import { Random } from '../../electron/engine/common/random.ts';
import { parseBrat } from '../../electron/engine/formats/read-brat.ts';
import type { Span } from '../../electron/engine/text/document.ts';
import { segment } from '../../electron/engine/text/segment.ts';
import { dosingSpans } from './dosing-rules.ts';
import { withSchedulesApart } from './medication-fields.ts';
import { inventedOrders } from './orders.ts';

const CHIA_LABELS = [
  'Condition',
  'Device',
  'Drug',
  'Measurement',
  'Multiplier',
  'Procedure',
  'Temporal',
  'Value',
];
const MEDICATION_LABELS: Record<string, string> = {
  Medication: 'drug',
  Dosage: 'dosage',
  Administration: 'route',
  Frequency: 'frequency',
  Duration: 'duration',
};
/** MACCROBAT gives these to symptoms too, so they count only where they are tied to a drug. */
const NEEDS_A_DRUG = ['Frequency', 'Duration'];
const LONGEST_DOSING_SENTENCE = 50;
const NOTES_OF_ORDERS = 100;

const read = (path: string): string => readFileSync(path, 'utf8');
const filesIn = (folder: string, extension: string): string[] =>
  globSync(`**/*.${extension}`, { cwd: folder })
    .sort()
    .map((file) => join(folder, file));

interface Note {
  name: string;
  text: string;
  spans: Span[];
}

function writeBrat(folder: string, { name, text, spans }: Note): void {
  const lines = spans.map(
    ({ start, end, label }, index) =>
      `T${index + 1}\t${label} ${start} ${end}\t${text.slice(start, end).replace(/\s/g, ' ')}\n`,
  );
  writeFileSync(join(folder, `${name}.txt`), text);
  writeFileSync(join(folder, `${name}.ann`), lines.join(''));
}

/** The ids of the spans that a relation ties to a drug. Relations may name a span through its event. */
function tiedToDrugs(annotations: string): Set<string> {
  const matches = (pattern: RegExp): string[][] =>
    Array.from(annotations.matchAll(pattern), (match) => match.slice(1));
  const spanOf = Object.fromEntries(matches(/^(E\d+)\t\w+:(T\d+)/gm));
  const drugs = new Set(matches(/^(T\d+)\tMedication /gm).flat());
  const pairs = matches(/^R\d+\tMODIFY Arg1:(\w+) Arg2:(\w+)/gm).map((ids) =>
    ids.map((id) => spanOf[id] ?? id),
  );
  return new Set(pairs.filter((pair) => pair.some((id) => drugs.has(id))).flat());
}

/** Invented orders for the drugs that these notes mark with this label. */
function ordersOf(notes: Note[], drugLabel: string): Note[] {
  const drugs = notes.flatMap(({ text, spans }) =>
    spans.filter(({ label }) => label === drugLabel).map(({ start, end }) => text.slice(start, end)),
  );
  const [names, random] = [[...new Set(drugs)], new Random(0)];
  return Array.from({ length: NOTES_OF_ORDERS }, (_, index) => ({
    name: `orders-${index}`,
    ...inventedOrders(names, random),
  }));
}

export class Corpora {
  readonly #data: string;
  readonly #work: string;

  constructor(data: string, work: string) {
    this.#data = data;
    this.#work = work;
  }

  concepts = (): string[] => [join(this.#data, 'tasks/medication/source')];
  chemicals = (): string[] => [join(this.#data, 'labelled/bc5cdr/conll/train.tsv')];
  conceptsTest = (): string[] => [join(this.#data, 'tasks/concepts/test')];
  trials = (): string[] => [this.#unpacked('raw/pmc-trials.tar.xz')];

  visits = (): string[] => {
    const folder = this.#folder('visits');
    for (const file of filesIn(join(this.#data, 'raw/aci-bench'), 'csv'))
      for (const row of parse<Record<string, string>>(read(file), { columns: true }))
        writeFileSync(join(folder, `${row.encounter_id}.txt`), row.note);
    return [folder];
  };

  criteria = (): string[] => this.#written('criteria', this.#criteria());

  /** Their drugs are Chia's, since `starter` may see none of MACCROBAT's medication labels. */
  orders = (): string[] => this.#written('orders', ordersOf(this.#criteria(), 'Drug'));

  medication = (): string[] => {
    const reports = this.#medicationReports('train');
    return this.#written('medication', [...reports, ...ordersOf(reports, 'drug')]);
  };

  medicationDev = (): string[] => this.#written('medication-dev', this.#medicationReports('dev'));
  medicationTest = (): string[] => this.#written('medication-test', this.#medicationReports('test'));

  /** Of each trial report and visit note, the sentences that the rules label. */
  dosing = (): string[] => {
    const folder = this.#folder('dosing');
    for (const file of [...this.trials(), ...this.visits()].flatMap((source) => filesIn(source, 'txt'))) {
      const whole = read(file);
      const spans: Span[] = [];
      let text = '';
      for (const tokens of segment(whole).filter(({ length }) => length <= LONGEST_DOSING_SENTENCE)) {
        const sentence = whole.slice(tokens[0].start, tokens.at(-1)!.end);
        const found = dosingSpans(sentence);
        for (const { start, end, label } of found)
          spans.push({ start: text.length + start, end: text.length + end, label });
        if (found.length > 0) text += `${sentence}\n\n`;
      }
      if (text) writeBrat(folder, { name: basename(file, '.txt'), text, spans });
    }
    return [folder];
  };

  #criteria(): Note[] {
    return this.#notesIn(
      'labelled/chia.tar.gz',
      () => (label) => (CHIA_LABELS.includes(label) ? label : undefined),
    );
  }

  /** The reports of one split of the concepts task, with their medication labels. */
  #medicationReports(split: Split): Note[] {
    const names = filesIn(join(this.#data, 'tasks/concepts', split), 'txt').map((file) =>
      basename(file, '.txt'),
    );
    const reports = this.#notesIn('labelled/maccrobat.tar.xz', (annotations) => {
      const tied = tiedToDrugs(annotations);
      return (label, id) =>
        NEEDS_A_DRUG.includes(label) && !tied.has(id) ? undefined : MEDICATION_LABELS[label];
    });
    return reports
      .filter(({ name }) => names.includes(name))
      .map((report) => ({ ...report, spans: withSchedulesApart(report.text, report.spans) }));
  }

  #notesIn(
    archive: string,
    labelling: (annotations: string) => (label: string, id: string) => string | undefined,
  ): Note[] {
    return filesIn(this.#unpacked(archive), 'txt').map((file) => {
      const annotations = read(file.replace(/txt$/, 'ann'));
      const labelOf = labelling(annotations);
      const spans = parseBrat(annotations).claims.flatMap((claim): Span[] => {
        if (!('ranges' in claim) || claim.ranges.length > 1) return [];
        const [[[start, end]], label] = [claim.ranges, labelOf(claim.label, claim.item)];
        return label ? [{ start, end, label }] : [];
      });
      return { name: basename(file, '.txt'), text: read(file), spans };
    });
  }

  #written(name: string, notes: Note[]): string[] {
    const folder = this.#folder(name);
    for (const note of notes) writeBrat(folder, note);
    return [folder];
  }

  #unpacked(archive: string): string {
    const folder = join(this.#work, basename(archive));
    if (mkdirSync(folder, { recursive: true }))
      execFileSync('tar', ['xf', join(this.#data, archive), '-C', folder]);
    return folder;
  }

  #folder(name: string): string {
    const folder = join(this.#work, name);
    mkdirSync(folder, { recursive: true });
    return folder;
  }
}
