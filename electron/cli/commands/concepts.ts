// Counting a layer's concepts, and choosing the concept of a wording or of one mention.
import type { Command } from 'commander';
import {
  wording,
  wordingKinds,
  type ChosenConcept,
  type Listed,
  type Mention,
} from '../../contract/concepts/choices.ts';
import type { Link } from '../../contract/concepts/links.ts';
import { entityFilter } from '../../contract/entities.ts';
import { UserError } from '../../contract/errors.ts';
import { listedEntities } from '../../engine/formats/output/entities.ts';
import { noteOf } from '../../engine/store/documents.ts';
import { listChoices } from '../../engine/store/links/wording-choices.ts';
import { patientsOfNotes } from '../../engine/store/patients/patients-in.ts';
import { countConcepts } from '../../engine/store/queries/concept-counts.ts';
import { aboutLayer, aboutNote, audit } from '../../engine/store/safekeeping/audit.ts';
import { layersOver } from '../../engine/store/versions/retired-layers.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { piecesOf } from '../../engine/text/document.ts';
import { findConcept } from '../../engine/workflows/cohorts/concepts.ts';
import { checkedFilter } from '../../engine/workflows/export/export-filter.ts';
import {
  chooseForWording,
  conceptOfMention,
  correctConcept,
  undoConcept,
  undoForWording,
  type Relinked,
} from '../../engine/workflows/linking/choices.ts';
import { layerToLink } from '../../engine/workflows/linking/link-layer.ts';
import { queueOf, suggestConcepts, usesOf } from '../../engine/workflows/linking/queue.ts';
import { applyPresentRules, currentEntities } from '../../engine/workflows/pipeline/stored-notes.ts';
import { versionNamed } from '../../engine/workflows/versions/choices.ts';
import { openWorkspace } from '../access.ts';
import { addFilterOptions, filterOf, withConceptsNamed } from '../filter-options.ts';
import { checked, choice, number, positiveInteger, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, table } from '../terminal.ts';

const CANDIDATES_SHOWN = 3;

const nameOf = (concepts: Pick<Link, 'name' | 'code'>[]): string =>
  concepts.map(({ name, code }) => `${name} (${code})`).join('; ') || 'no concept';

const layerOf = (workspace: Workspace, { corpus, model }: Options): number =>
  layerToLink(workspace, { corpus: String(corpus), model: model as string | undefined });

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

function chosenIn(
  workspace: Workspace,
  options: Options,
  layerId?: number,
): (ChosenConcept & { name: string }) | null {
  if ((options.concept === undefined) === (options.none === undefined))
    throw new UserError('usage', 'Give either --concept or --none.');
  if (options.none) return null;
  const { concept, vocabulary, kind } = options as Record<string, string | undefined>;
  const [own, [code]] = findConcept(
    workspace,
    { concept: concept!, vocabulary, isBounded: kind === 'test' },
    layerId,
  );
  return { vocabulary: own.name, code, name: own.heading(code)!.name };
}

/** Saves the change with its entry in the audit log, which never has the wording. */
async function change(
  workspace: Workspace,
  event: Parameters<typeof audit>[1],
  work: () => Relinked,
): Promise<number> {
  const { notes, staleLayers } = workspace.write(() => {
    audit(workspace, event);
    return work();
  });
  for (const layerId of staleLayers)
    await withProgress((monitor) => applyPresentRules(workspace, layerId, monitor, 'Linking'));
  return notes;
}

const OF_A_WORDING = { action: 'changed', what: 'The concept of a wording' } as const;

async function choose(options: Options, words: string): Promise<void> {
  if (words.trim() === '') throw new UserError('usage', 'The wording is empty.');
  const sought = checked(wording, { wording: words, kind: options.kind });
  using workspace = await openWorkspace(options);
  const concept = chosenIn(workspace, options);
  const notes = await change(workspace, OF_A_WORDING, () => chooseForWording(workspace, sought, concept));
  printResult(options, { ...sought, concept, notes }, [
    `"${sought.wording}" now has ${nameOf(concept ? [concept] : [])}, and will in later notes. So far it is an entity in ${count(notes, 'note')}.`,
  ]);
}

async function undo(options: Options, words: string): Promise<void> {
  using workspace = await openWorkspace(options);
  const kind = wording.shape.kind.unwrap().optional().parse(options.kind);
  const notes = await change(workspace, OF_A_WORDING, () => undoForWording(workspace, words.trim(), kind));
  printResult(options, { undone: words, notes }, [
    `The linker decides "${words}" again, in ${count(notes, 'note')}.`,
  ]);
}

async function choices(options: Options): Promise<void> {
  using workspace = await openWorkspace(options);
  const all = listChoices(workspace);
  audit(workspace, { action: 'viewed', what: 'The concepts chosen for wordings' });
  const rows = all.map(({ concept, ...own }) => [
    own.wording,
    own.kind,
    nameOf(concept ? [concept] : []),
    own.who,
    own.at,
  ]);
  printResult(options, all, table([['Wording', 'Kind', 'Concept', 'Chosen by', 'At'], ...rows]));
}

/** Offsets count code points, as in an export. */
function mentionAt(workspace: Workspace, options: Options, id: string): Mention {
  const documentId = versionNamed(workspace, String(options.corpus), id);
  const listedId = layerOf(workspace, options);
  const layerId = layersOver(workspace, documentId).find((own) => own.listedId === listedId)?.id;
  const note = noteOf(workspace, documentId);
  const spans = layerId === undefined ? [] : currentEntities(workspace, layerId, note);
  const found = listedEntities({ text: note.text, spans }).filter(
    ({ entity }) => entity.start === options.start && entity.end === (options.end ?? entity.end),
  );
  if (found.length === 0)
    throw new UserError('not-found', `No entity of "${id}" lies there. An export gives each one's start.`);
  if (new Set(found.map(({ entity }) => entity.end)).size > 1)
    throw new UserError('usage', 'Several entities start there. Say which with --end.');
  return { documentId, layerId, pieces: piecesOf(found[0].span), label: found[0].span.label };
}

async function correct(options: Options, id: string): Promise<void> {
  if (options.undo && (options.none || options.concept !== undefined))
    throw new UserError('usage', 'Give only one of --concept, --none and --undo.');
  using workspace = await openWorkspace(options);
  const mention = mentionAt(workspace, options, id);
  const kind = conceptOfMention(workspace, mention)?.kind;
  const concept = options.undo ? undefined : chosenIn(workspace, { ...options, kind }, mention.layerId);
  await change(workspace, aboutNote(workspace, mention.documentId, 'changed', 'A concept'), () =>
    concept === undefined
      ? undoConcept(workspace, mention, 'mention')
      : correctConcept(workspace, mention, 'mention', concept),
  );
  const { wording: words, concepts, source } = conceptOfMention(workspace, mention)!;
  printResult(options, { id, wording: words, concepts, source }, [
    `This mention of "${words}" now has ${nameOf(concepts)}.`,
  ]);
}

const inLayer = (command: Command): Command =>
  command
    .requiredOption('--corpus <name>', 'the corpus')
    .option('--model <name>', 'what "extract" stored for this model (default: the annotations)');

const listing = (command: Command, what: string): Command =>
  addFilterOptions(
    inLayer(command).option('--limit <count>', `how many ${what} to list`, positiveInteger, 20),
  );

const choosing = (command: Command): Command =>
  command
    .option('--concept <name-or-code>', 'the concept')
    .option('--vocabulary <name>', "the concept's vocabulary (default: the first that has it)")
    .option('--none', 'say that it has no concept');

export function addConceptCommands(program: Command): void {
  const concept = program
    .command('concept')
    .description('count entities by concept, or correct their concepts');
  listing(subcommand(concept, 'list', list), 'concepts').description("count a layer's entities by concept");
  listing(subcommand(concept, 'queue', queue), 'wordings').description(
    'list the most frequent wordings that are unlinked or doubtful',
  );
  choosing(subcommand(concept, 'choose', choose))
    .description('choose the concept of every mention of a wording, now and later')
    .argument('<wording>', "an entity's whole text")
    .addOption(choice('--kind <kind>', 'only where it is such an entity (default: any)', wordingKinds));
  subcommand(concept, 'choices', choices).description('list the concepts that were chosen for wordings');
  subcommand(concept, 'undo', undo)
    .description('take back the choice for a wording')
    .argument('<wording>', 'as "choices" lists it')
    .addOption(choice('--kind <kind>', 'only the choice of this kind', wordingKinds));
  choosing(inLayer(subcommand(concept, 'correct', correct)))
    .description('change the concept of one mention')
    .argument('<id>', 'the note')
    .requiredOption('--start <offset>', 'where the entity starts, as in an export', number)
    .option('--end <offset>', 'where it ends, if several start there', number)
    .option('--undo', 'take the correction back');
}
