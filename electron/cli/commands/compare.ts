import type { Command } from 'commander';
import {
  comparisonRequest,
  errorFilter,
  errorKinds,
  type Mistake,
  type SpanSource,
} from '../../contract/learning/comparison.ts';
import { UserError } from '../../contract/errors.ts';
import { audit } from '../../engine/store/safekeeping/audit.ts';
import { textOf } from '../../engine/store/documents.ts';
import { patientsOfNotes } from '../../engine/store/patients/patients-in.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { versionWarnings } from '../../engine/workflows/extraction/earlier-runs.ts';
import { layerToExport } from '../../engine/workflows/export/export-filter.ts';
import { codePointOffsets } from '../../engine/formats/offsets.ts';
import { openWorkspace } from '../access.ts';
import { choice, splitOption, subcommand, type Options } from '../options.ts';
import { count, printResult, say, tableLines } from '../terminal.ts';

type Named = Partial<Record<'model' | 'other' | 'experiment' | 'arm', string>> & { corpus: string };

function layerOf(workspace: Workspace, corpus: string, model?: string): SpanSource {
  const layerId = layerToExport(workspace, { corpus, model });
  if (layerId === undefined) throw new UserError('not-found', `"${corpus}" has no annotations.`);
  return { layerId };
}

function candidateOf(workspace: Workspace, { corpus, model, other, experiment, arm }: Named): SpanSource {
  if ([model, other, experiment].filter(Boolean).length !== 1 || !experiment !== !arm)
    throw new UserError('usage', 'Give one of --model, --other, or --experiment with --arm.');
  return experiment && arm ? { experiment, arm } : layerOf(workspace, other ?? corpus, model);
}

/** As in every other output, offsets count code points. */
function inCodePoints(workspace: Workspace, mistakes: Mistake[]): object[] {
  return [...Map.groupBy(mistakes, ({ documentId }) => documentId)].flatMap(([documentId, own]) => {
    const inPoints = codePointOffsets(textOf(workspace, documentId));
    const converted = (span: Mistake['reference']): object | null =>
      span && {
        ...span,
        start: inPoints(span.start),
        end: inPoints(span.end),
        fragments: span.fragments?.map((piece) => piece.map(inPoints)),
      };
    return own.map(({ kind, recordId: id, reference, candidate }) => ({
      id,
      kind,
      reference: converted(reference),
      candidate: converted(candidate),
    }));
  });
}

function mistakeLine({ recordId, kind, reference, candidate }: Mistake): string {
  const side = (span: Mistake['reference']): string =>
    span ? `"${span.text.replace(/\s+/g, ' ')}" (${span.label})` : 'nothing';
  return `${recordId}: ${kind}: ${side(reference)} → ${side(candidate)}`;
}

async function run(options: Options): Promise<void> {
  const { compare, listMistakes } = await import('../../engine/workflows/scoring/comparison.ts');
  const { comparisonTables } = await import('../../engine/reports/comparison-report.ts');
  using workspace = await openWorkspace(options);
  const named = options as Named;
  const request = comparisonRequest.parse({
    ...options,
    reference: layerOf(workspace, named.corpus),
    candidate: candidateOf(workspace, named),
  });
  const comparison = compare(workspace, request);
  if (named.model && 'layerId' in request.candidate)
    comparison.warnings.push(...versionWarnings(workspace, named.corpus, request.candidate.layerId));
  for (const warning of comparison.warnings) say(`Warning: ${warning}`);
  const filter = errorFilter.parse(options);
  const listed =
    options.list || filter.kind || filter.label
      ? listMistakes(workspace, { ...request, ...filter, offset: 0, limit: Infinity }).rows
      : null;
  if (listed) {
    const patients = patientsOfNotes(
      workspace,
      listed.map(({ documentId }) => documentId),
    );
    audit(workspace, { action: 'viewed', what: `Errors in ${named.corpus}`, patients });
  }
  printResult(options, { ...comparison, errors: listed ? inCodePoints(workspace, listed) : undefined }, [
    `${count(comparison.scores.documents, 'document')}. Cohen's kappa over words: ${comparison.kappa?.toFixed(2) ?? 'undefined'}.`,
    ...comparisonTables(comparison).flatMap(tableLines),
    ...(listed ? ['', ...listed.map(mistakeLine)] : []),
  ]);
}

export function addCompareCommand(program: Command): void {
  subcommand(program, 'compare', run)
    .description("analyse a model's errors against a corpus's annotations, or measure two people's agreement")
    .requiredOption('--corpus <name>', 'the corpus whose annotations are the reference')
    .option('--model <name>', 'what this model has extracted from it, or with NAME@DAY its earlier version')
    .option('--other <corpus>', "another corpus's annotations of the same notes")
    .option('--experiment <name>', 'with --arm: what its best seed found in the test notes')
    .option('--arm <arm>', 'the arm')
    .addOption(splitOption('only this split'))
    .option('--list', 'list the errors too, with their words')
    .addOption(choice('--kind <kind>', 'list only these', errorKinds))
    .option('--label <label>', 'list only those with this label on either side');
}
