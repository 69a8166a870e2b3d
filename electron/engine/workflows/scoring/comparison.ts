// Error analysis, and agreement between people, which is the same comparison.
import type { CallOutput, CheckedInput } from '../../../contract/calls.ts';
import { UserError } from '../../../contract/errors.ts';
import type { Comparison, ComparisonRequest, Mistake } from '../../../contract/learning/comparison.ts';
import type { Page, Span } from '../../../contract/records.ts';
import { Analysis } from '../../evaluation/analysis.ts';
import { differencesBetween, startOf, type Difference } from '../../evaluation/mistakes.ts';
import { counted } from '../../formats/wording.ts';
import { comparisonFigures, comparisonTables } from '../../reports/comparison-report.ts';
import { headingOf, textOf, type StoredHeading } from '../../store/documents.ts';
import { getExperiment } from '../../store/experiments/experiments.ts';
import { layerWithId } from '../../store/layers.ts';
import type { Workspace } from '../../store/workspace.ts';
import { spanText } from '../../text/document.ts';
import { haveAnnotationsChanged } from '../experiments/division.ts';
import { relabelled } from './label-naming.ts';
import { corpusOfSource, openSource, type OpenSource } from './span-sources.ts';

const CONTEXT_LENGTH = 50;

interface Pair {
  document: StoredHeading;
  reference: Span[];
  /** Null if the candidate does not cover the note. */
  candidate: Span[] | null;
}

function* pairsOf(workspace: Workspace, request: ComparisonRequest, candidate: OpenSource): Generator<Pair> {
  const reference = openSource(workspace, request.reference);
  const corpus = corpusOfSource(workspace, request.reference);
  const ofReference = reference.namingIn(corpus);
  const ofCandidate = candidate.namingIn(corpus);
  for (const id of reference.documentIds()) {
    const document = headingOf(workspace, id);
    if (request.split && document.split !== request.split) continue;
    const found = candidate.spansFor(document);
    yield {
      document,
      reference: relabelled(reference.spansFor(document)!, ofReference),
      candidate: found && relabelled(found, ofCandidate),
    };
  }
}

export function compare(workspace: Workspace, request: ComparisonRequest): Comparison {
  const source = openSource(workspace, request.candidate);
  const learned = new Set(source.learnedFrom());
  const analysis = new Analysis();
  const notes = { learned: 0, uncovered: 0 };
  for (const { document, reference, candidate } of pairsOf(workspace, request, source)) {
    if (!candidate) {
      notes.uncovered++;
      continue;
    }
    analysis.add(textOf(workspace, document.id), reference, candidate, source.seenMentions(document.id));
    if (learned.has(document.textHash)) notes.learned++;
  }
  const result = analysis.result();
  if (result.scores.documents === 0)
    throw new UserError(
      'bad-input',
      `The two have no note in common${request.split ? ` in the ${request.split} split` : ''}. Notes are paired by their exact text.`,
    );
  const warnings = [
    'layerId' in request.reference &&
      layerWithId(workspace, request.reference.layerId)?.kind === 'run' &&
      'The reference is a model’s work, so these scores measure agreement with it, and not accuracy.',
    'experiment' in request.candidate &&
      haveAnnotationsChanged(workspace, getExperiment(workspace, request.candidate.experiment)) &&
      'Annotations have changed since the experiment began. These scores are for the present ones, and may differ from its own.',
    notes.learned > 0 &&
      `The model was trained or validated on ${counted(notes.learned, 'note')} of these, so new notes will score lower.`,
    notes.uncovered > 0 &&
      'layerId' in request.candidate &&
      `Left out, because only the reference covers them: ${counted(notes.uncovered, 'note')}.`,
  ];
  return { ...result, warnings: warnings.filter((warning) => warning !== false) };
}

export function viewComparison(
  workspace: Workspace,
  request: ComparisonRequest,
): CallOutput<'comparison.get'> {
  const comparison = compare(workspace, request);
  return { comparison, tables: comparisonTables(comparison), figures: comparisonFigures(comparison) };
}

function quoted({ id, recordId }: StoredHeading, text: string, difference: Difference): Mistake {
  const { kind, reference, candidate } = difference;
  const start = startOf(difference);
  const end = Math.max(reference?.end ?? 0, candidate?.end ?? 0);
  return {
    kind,
    recordId,
    documentId: id,
    reference: reference && { ...reference, text: spanText(text, reference) },
    candidate: candidate && { ...candidate, text: spanText(text, candidate) },
    before: text.slice(Math.max(0, start - CONTEXT_LENGTH), start).toWellFormed(),
    text: text.slice(start, end),
    after: text.slice(end, end + CONTEXT_LENGTH).toWellFormed(),
  };
}

export function listMistakes(workspace: Workspace, query: CheckedInput<'comparison.errors'>): Page<Mistake> {
  const { kind, label, offset, limit } = query;
  const page: Page<Mistake> = { total: 0, rows: [] };
  const source = openSource(workspace, query.candidate);
  for (const { document, reference, candidate } of pairsOf(workspace, query, source)) {
    let text: string | undefined;
    for (const difference of candidate ? differencesBetween(reference, candidate) : []) {
      if (kind && difference.kind !== kind) continue;
      const labels = [difference.reference?.label, difference.candidate?.label];
      if (label !== undefined && !labels.includes(label)) continue;
      if (page.total++ >= offset && page.rows.length < limit)
        page.rows.push(quoted(document, (text ??= textOf(workspace, document.id)), difference));
    }
  }
  return page;
}
