// Counting a layer's concepts, and listing the wordings that are still to be linked.
import type { Command } from 'commander';
import type { Listed } from '../../contract/concepts/choices.ts';
import { entityFilter } from '../../contract/entities.ts';
import { patientsOfNotes } from '../../engine/store/patients/patients-in.ts';
import { countConcepts } from '../../engine/store/queries/concept-counts.ts';
import { aboutLayer, audit } from '../../engine/store/safekeeping/audit.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { checkedFilter } from '../../engine/workflows/export/export-filter.ts';
import { queueOf, suggestConcepts, usesOf } from '../../engine/workflows/linking/queue.ts';
import { applyPresentRules } from '../../engine/workflows/pipeline/stored-notes.ts';
import { openWorkspace } from '../access.ts';
import { inLayer, layerOf, nameOf } from '../concept-options.ts';
import { addFilterOptions, filterOf, withConceptsNamed } from '../filter-options.ts';
import { checked, positiveInteger, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, table } from '../terminal.ts';
import { addChoiceCommands } from './concept-choices.ts';

const CANDIDATES_SHOWN = 3;

async function listedOf(workspace: Workspace, options: Options): Promise<Listed> {
  const layerId = layerOf(workspace, options);
  const given = withConceptsNamed(workspace, layerId, options, checked(entityFilter, filterOf(options)));
  const filter = checkedFilter(workspace, layerId, { corpus: String(options.corpus), filter: given });
  await withProgress((monitor) => applyPresentRules(workspace, layerId, monitor));
  return { layerId, filter, limit: Number(options.limit) };
}

async function list(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const query = await listedOf(workspace, options);
  const counts = await countConcepts(workspace, query);
  audit(workspace, {
    action: 'viewed',
    what: aboutLayer(workspace, query.layerId, 'Concepts'),
    patient: query.filter.patient,
  });
  const rows = counts.rows.map((row) => [row.mentions, row.notes, nameOf([row]), row.wordings.join('; ')]);
  printResult(options, counts, [
    ...table([['Mentions', 'Notes', 'Concept', 'Written as, for example'], ...rows]),
    `Listed ${rows.length} of ${count(counts.total, 'concept')}.`,
  ]);
}

async function queue(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const query = await listedOf(workspace, options);
  const { layerId } = query;
  const queued = await queueOf(workspace, query);
  const found = queued.rows.map((row) => ({ row, uses: usesOf(workspace, layerId, row) }));
  const examples = found.flatMap(({ uses }) => uses.examples.slice(0, 1));
  audit(workspace, {
    action: 'viewed',
    what: aboutLayer(workspace, layerId, 'Wordings to link'),
    patients: patientsOfNotes(
      workspace,
      examples.map(({ documentId }) => documentId),
    ),
  });
  const rows = found.map(
    ({
      row,
      uses: {
        links,
        examples: [example],
      },
    }) => ({
      ...row,
      links,
      example: example && {
        id: example.recordId,
        before: example.before,
        text: example.text,
        after: example.after,
      },
      candidates: suggestConcepts(workspace, layerId, row),
    }),
  );
  printResult(options, { ...queued, rows }, [
    ...rows.flatMap(({ wording: words, kind, mentions, links, example, candidates }) => [
      `${words} (${kind}): ${count(mentions, 'mention')}`,
      example &&
        `  In ${example.id}: ${`${example.before}[${example.text}]${example.after}`.replace(/\s+/g, ' ')}`,
      `  Now: ${links.map((own) => `${own.mentions} with ${nameOf(own.concepts)}${own.concepts.length > 0 && !own.isSure ? ' in doubt' : ''}`).join(', ')}`,
      candidates.length > 0 && `  Likeliest: ${nameOf(candidates.slice(0, CANDIDATES_SHOWN))}`,
    ]),
    `Listed ${rows.length} of ${count(queued.total, 'wording')}${queued.isSample ? ', counted in a sample of the entities' : ''}.`,
  ]);
}

const listing = (command: Command, what: string): Command =>
  addFilterOptions(
    inLayer(command).option('--limit <count>', `how many ${what} to list`, positiveInteger, 20),
  );

export function addConceptCommands(program: Command): void {
  const concept = program
    .command('concept')
    .description('count entities by concept, or correct their concepts');
  listing(subcommand(concept, 'list', list), 'concepts').description("count a layer's entities by concept");
  listing(subcommand(concept, 'queue', queue), 'wordings').description(
    'list the most frequent wordings that are unlinked or doubtful',
  );
  addChoiceCommands(concept);
}
