// How the window shows each kind of job.
import { linkScoreText } from '../../electron/contract/concepts/link-wording.ts';
import type { ImportSummary } from '../../electron/contract/importing.ts';
import type { Job, JobKind, JobResults, RequestOf } from '../../electron/contract/jobs.ts';
import { tallyText } from '../../electron/contract/versions.ts';
import { planProblem } from '../../electron/contract/window-wording.ts';
import { count, fileSize, plural } from '../common/words.ts';
import type { Place } from '../state/place.svelte.ts';

export type Product = 'model' | 'embedding' | 'experiment' | 'vocabulary';

/** The parts of a finished job's dialog. */
interface Report {
  figures?: Record<string, string>;
  facts?: Record<string, string>;
  imported?: { roots: string[]; summary: ImportSummary };
  exported?: JobResults['export' | 'tag'];
  evaluation?: JobResults['evaluate'];
  checked?: JobResults['check'];
}

interface Presentation<Kind extends JobKind, Request = RequestOf<Kind>, Result = JobResults[Kind]> {
  /** One line on how it ended. */
  outcome(result: Result): string | null;
  /** By default the dialog shows that line. */
  report?(result: Result, request: Request): Report;
  wide?: boolean;
  /** It is listed, and linked to, on that product's screen from the start. */
  makes?(request: Request): { product: Product; name: string };
  /** The tray's link once it is done. By default it opens the report. */
  link?: { text: string; open?(place: Place, request: Request, result: Result): void } | null;
  /** Whether notes and entities are read again when it ends. */
  changesRecords?: boolean;
  extractsFrom?(request: Request): string;
  /** It is done, but is marked as a failure is. */
  foundProblems?(result: Result): boolean;
  /** It stays in view until it is dismissed. */
  needsAttention?(result: Result): boolean;
  explainFailure?(request: Request, message: string): string;
}

const entities = (amount: number): string => plural(amount, 'entity', 'entities');
const found = (run: { entities: number; documents: number }): string =>
  `${entities(run.entities)} in ${plural(run.documents, 'record')}`;
const savedTo = ({ path }: { path: string }): string => `Saved to ${path}`;

function importLine(summary: ImportSummary): string {
  const { imported, updated, unchanged, droppedRecords, skippedAsDeleted, skipped, spans } = summary;
  return [
    `${plural(imported, 'record')} imported`,
    updated && `${plural(updated, 'record')} updated`,
    summary.versions && tallyText(summary.versions),
    unchanged && `${plural(unchanged, 'record')} unchanged`,
    skipped.length && `${plural(skipped.length, 'file')} skipped`,
    droppedRecords && `${plural(droppedRecords, 'record')} skipped`,
    skippedAsDeleted && `${plural(skippedAsDeleted, 'record')} skipped as deleted`,
    spans.dropped && `${plural(spans.dropped, 'annotation')} dropped`,
  ]
    .filter(Boolean)
    .join(', ');
}

const writesEntities: Presentation<'export' | 'tag'> = {
  outcome: ({ spans, losses }) =>
    `${entities(spans)} written${losses.length > 0 ? '; the format could not hold everything' : ''}`,
  report: (exported) => ({ exported }),
};

const PRESENTATIONS: { [Kind in JobKind]: Presentation<Kind> } = {
  import: {
    outcome: importLine,
    report: (summary, { paths }) => ({ imported: { roots: paths, summary } }),
    wide: true,
    changesRecords: true,
  },
  ingest: {
    outcome(result) {
      const read = result.files.read > 0 ? importLine(result) : 'No new files';
      const total = result.extracted.reduce((sum, run) => sum + run.entities, 0);
      return result.extracted.some((run) => run.documents > 0) ? `${read}; ${entities(total)} found` : read;
    },
    report: (summary, { paths }) => ({
      facts: {
        Files: `${count(summary.files.read)} new or changed, ${count(summary.files.known)} read before`,
        ...Object.fromEntries(summary.extracted.map((run) => [`Found by ${run.model}`, found(run)])),
      },
      imported: summary.files.read > 0 ? { roots: paths, summary } : undefined,
    }),
    wide: true,
    changesRecords: true,
    extractsFrom: ({ corpus }) => corpus,
    // It runs unattended, so someone has yet to see what it left out.
    needsAttention: ({ skipped, droppedRecords, spans, versions }) =>
      [skipped.length, droppedRecords, spans.dropped, versions?.undecided, versions?.leftBehind].some(
        Boolean,
      ),
  },
  'vocabulary-import': {
    outcome: ({ concepts, names }) => `${plural(concepts, 'concept')} with ${plural(names, 'name')}`,
    makes: ({ name }) => ({ product: 'vocabulary', name }),
  },
  'embed-train': {
    outcome: ({ words, perplexity }) =>
      words !== null ? plural(words, 'word') : perplexity ? `Perplexity ${perplexity.toFixed(1)}` : null,
    makes: ({ name }) => ({ product: 'embedding', name }),
  },
  'embed-tune': {
    outcome: ({ perplexityBefore, perplexity }) =>
      `Perplexity ${perplexityBefore.toFixed(1)} before, ${perplexity.toFixed(1)} after`,
    makes: ({ name }) => ({ product: 'embedding', name }),
  },
  'embed-import': {
    outcome: ({ words }) => (words === null ? null : plural(words, 'word')),
    makes: ({ name }) => ({ product: 'embedding', name }),
  },
  'embed-export': { outcome: savedTo },
  'model-import': {
    outcome: ({ labels }) => plural(labels.length, 'label'),
    makes: ({ name }) => ({ product: 'model', name }),
  },
  'model-export': { outcome: savedTo },
  train: {
    outcome({ estimate, validationF1 }) {
      if (estimate) return `Estimated F1 ${estimate.scores.f1.toFixed(1)}`;
      return validationF1 === null ? null : `Validation F1 ${validationF1.toFixed(1)}`;
    },
    makes: ({ name }) => ({ product: 'model', name }),
  },
  extract: {
    outcome: (run) =>
      found(run) + (run.alreadyDone ? `; ${plural(run.alreadyDone, 'record')} done before` : ''),
    link: {
      text: 'Show entities',
      open(place, { corpus }, { layerId }) {
        place.chooseCorpus(corpus, layerId);
        place.screen = 'entities';
      },
    },
    changesRecords: true,
    extractsFrom: ({ corpus }) => corpus,
  },
  tag: writesEntities,
  rules: { outcome: ({ changed }) => `${entities(changed)} changed`, link: null, changesRecords: true },
  link: {
    outcome: (run) => `${count(run.linked)} of ${entities(run.entities)} linked`,
    report: ({ entities, linked, given, matched, vocabularies, learn, score }) => ({
      figures: {
        Entities: count(entities),
        Linked: count(linked),
        ...(given > 0 && { 'With a given code': count(given) }),
        ...(matched > 0 && { 'Found by name': count(matched) }),
      },
      facts: {
        Vocabularies: vocabularies.join(', '),
        ...(learn.length > 0 && { 'Learned from': learn.join(', ') }),
        ...(score && { Accuracy: linkScoreText(score) }),
      },
    }),
    changesRecords: true,
  },
  evaluate: {
    outcome: ({ f1 }) => `F1 ${f1.toFixed(1)}`,
    report: (evaluation) => ({ evaluation }),
    wide: true,
    link: { text: 'Show scores' },
  },
  experiment: {
    outcome: ({ done, runs }) => `${done} of ${plural(runs, 'run')} done`,
    makes: ({ plan }) => ({ product: 'experiment', name: plan.name }),
    explainFailure: ({ plan }, message) => planProblem(plan, message),
  },
  'experiment-adopt': {
    outcome: () => 'Ready to extract with',
    makes: ({ name }) => ({ product: 'model', name }),
  },
  'experiment-report': { outcome: savedTo },
  export: writesEntities,
  'results-export': {
    outcome: savedTo,
    report: ({ documents, entities, path }) => ({
      figures: { Records: count(documents), Entities: count(entities) },
      facts: { 'Saved to': path },
    }),
  },
  'cohort-export': {
    outcome: savedTo,
    report: ({ patients, path }) => ({ figures: { Patients: count(patients) }, facts: { 'Saved to': path } }),
  },
  'pages-export': {
    outcome: savedTo,
    report: ({ pages, doubtfulWords, path }) => ({
      figures: { Pages: count(pages), 'Doubtful words': count(doubtfulWords) },
      facts: { 'Saved to': path },
    }),
  },
  'results-merge': {
    outcome: ({ merged }) => `Results of ${plural(merged, 'record')} merged`,
    report: ({ model, merged, alreadyDone, missing, skippedAsDeleted }) => ({
      figures: {
        'Records merged': count(merged),
        'Done before': count(alreadyDone),
        'Still without results': count(missing),
        ...(skippedAsDeleted > 0 && { 'Skipped as deleted': count(skippedAsDeleted) }),
      },
      facts: { Model: model },
    }),
    changesRecords: true,
  },
  backup: {
    outcome: savedTo,
    report: ({ path, bytes, encrypted }) => ({
      facts: { 'Saved to': path, Size: fileSize(bytes), Encrypted: encrypted ? 'Yes' : 'No' },
    }),
  },
  check: {
    outcome: ({ problems }) =>
      problems.length > 0 ? `${plural(problems.length, 'problem')} found` : 'No problems found',
    report: (checked) => ({ checked }),
    wide: true,
    foundProblems: ({ problems }) => problems.length > 0,
  },
  'audit-export': {
    outcome: savedTo,
    report: ({ path, entries, lastHash }) => ({
      facts: { 'Saved to': path, Entries: count(entries), 'Last hash': lastHash },
    }),
  },
};

export function presentationOf({ kind }: Job): Presentation<JobKind> {
  return PRESENTATIONS[kind] as Presentation<JobKind>;
}
