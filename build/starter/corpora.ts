// The public sets, as folders that the product can import. Dev and test documents are in none but those named so.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Split } from '../../electron/contract/records.ts';
import { Random } from '../../electron/engine/common/random.ts';
import type { Span } from '../../electron/engine/text/document.ts';
import { segment } from '../../electron/engine/text/segment.ts';
import { filesIn, notesIn, read, writeBrat, type Note } from './brat-folders.ts';
import { dosingSpans } from './dosing-rules.ts';
import { inventedNotes, publicNotes, SHIPPABLE_SETS, type LabelledNote } from './labelled-notes.ts';
import { withSchedulesApart } from './medication-fields.ts';
import { medicationSentences, withMedicationLabels } from './medication-notes.ts';
import { termLists } from './term-lists.ts';
import { modifiersIn, wholePhrases } from './whole-phrases.ts';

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

export class Corpora {
  readonly #data: string;
  readonly #work: string;

  constructor(data: string, work: string) {
    this.#data = data;
    this.#work = work;
  }

  /** Of MACCROBAT, `starter` may see only these reports, and of them only the concepts. */
  heads = (): string[] => [join(this.#data, 'tasks/medication/source')];
  chemicals = (): string[] => [join(this.#data, 'labelled/bc5cdr/conll/train.tsv')];
  trials = (): string[] => [this.#unpacked('raw/pmc-trials.tar.xz')];

  visits = (): string[] =>
    this.#written(
      'visits',
      publicNotes(this.#data, 'aci-bench').map((note) => ({ ...note, spans: [] })),
    );

  clinical = (): string[] =>
    this.#written('clinical', [
      ...this.#publicNotes('train'),
      ...inventedNotes(),
      ...termLists(new Random(0)),
    ]);

  /** The reports of `mtsamples` are only ever scored: their licence does not let a shipped model learn from them. */
  clinicalDev = (): string[] => this.#written('clinical-dev', this.#withReports('dev'));
  clinicalTest = (): string[] => this.#written('clinical-test', this.#withReports('test'));
  clinicalDrugs = (): string[] => this.#written('clinical-drugs', this.#clinicalDrugs());

  /** Three times over, as the shipped `starter` read them. That did not improve transfer to `tasks/concepts` on its dev notes. */
  repeatedHeads = (): string[] =>
    this.#written(
      'heads',
      notesIn(this.heads()[0], () => (label) => label).flatMap((note) =>
        [1, 2, 3].map((copy) => ({ ...note, name: `${note.name}-${copy}` })),
      ),
    );

  phrases = (): string[] => {
    const whole = filesIn(this.#unpacked('labelled/maccrobat.tar.xz'), 'ann');
    const notes = notesIn(this.heads()[0], () => (label) => label).map(({ name, text, spans }) => {
      const annotations = read(whole.find((file) => basename(file, '.ann') === name)!);
      return { name, text, spans: wholePhrases(text, spans, annotations) };
    });
    return this.#written('phrases', notes);
  };

  criteria = (): string[] => this.#written('criteria', this.#criteria());

  medication = (): string[] =>
    this.#written('medication', [...this.#medicationReports('train'), ...this.#clinicalDrugs()]);

  medicationDev = (): string[] =>
    this.#written('medication-dev', [
      ...this.#medicationReports('dev'),
      ...this.#withReports('dev').map(withMedicationLabels),
    ]);

  medicationTest = (): string[] =>
    this.#written('medication-test', this.#withReports('test').map(withMedicationLabels));

  /** Of each trial report, the sentences that the rules label. */
  dosing = (): string[] => {
    const folder = this.#folder('dosing');
    for (const file of filesIn(this.trials()[0], 'txt')) {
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

  #publicNotes(split: Split): LabelledNote[] {
    return SHIPPABLE_SETS.flatMap((set) => publicNotes(this.#data, set)).filter(
      (note) => note.split === split,
    );
  }

  #withReports(split: 'dev' | 'test'): LabelledNote[] {
    return [
      ...this.#publicNotes(split),
      ...publicNotes(this.#data, 'mtsamples').filter((note) => note.split === split),
    ];
  }

  #clinicalDrugs(): LabelledNote[] {
    const random = new Random(0);
    return [...this.#publicNotes('train'), ...inventedNotes(), ...termLists(random)]
      .map((note) => medicationSentences(note, random))
      .filter(({ text }) => text);
  }

  #criteria(): Note[] {
    return notesIn(
      this.#unpacked('labelled/chia.tar.gz'),
      () => (label) => (CHIA_LABELS.includes(label) ? label : undefined),
    );
  }

  /** The reports of one split of the concepts task, with their medication labels. */
  #medicationReports(split: Split): Note[] {
    const names = filesIn(join(this.#data, 'tasks/concepts', split), 'txt').map((file) =>
      basename(file, '.txt'),
    );
    const reports = notesIn(this.#unpacked('labelled/maccrobat.tar.xz'), (annotations) => {
      const { parts, tiedTo } = modifiersIn(annotations);
      const tied = new Set(
        parts
          .filter(({ label }) => label === 'Medication')
          .flatMap(tiedTo)
          .map(({ id }) => id),
      );
      return (label, id) =>
        NEEDS_A_DRUG.includes(label) && !tied.has(id) ? undefined : MEDICATION_LABELS[label];
    });
    return reports
      .filter(({ name }) => names.includes(name))
      .map((report) => ({ ...report, spans: withSchedulesApart(report.text, report.spans) }));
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
