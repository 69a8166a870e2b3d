// Choosing the concept of a wording, or of one mention.
import type { Command } from 'commander';
import { wording, wordingKinds, type ChosenConcept, type Mention } from '../../contract/concepts/choices.ts';
import { UserError } from '../../contract/errors.ts';
import { listedEntities } from '../../engine/formats/output/entities.ts';
import { noteOf } from '../../engine/store/documents.ts';
import { listChoices } from '../../engine/store/links/wording-choices.ts';
import { aboutNote, audit } from '../../engine/store/safekeeping/audit.ts';
import { layersOver } from '../../engine/store/versions/retired-layers.ts';
import type { Workspace } from '../../engine/store/workspace.ts';
import { piecesOf } from '../../engine/text/document.ts';
import { findConcept } from '../../engine/workflows/vocabularies/resolve-concept.ts';
import {
  chooseForWording,
  conceptOfMention,
  correctConcept,
  undoConcept,
  undoForWording,
  type Relinked,
} from '../../engine/workflows/linking/choices.ts';
import { applyPresentRules, currentEntities } from '../../engine/workflows/pipeline/stored-notes.ts';
import { versionNamed } from '../../engine/workflows/versions/choices.ts';
import { openWorkspace } from '../access.ts';
import { inLayer, layerOf, nameOf } from '../concept-options.ts';
import { checked, choice, number, subcommand, type Options } from '../options.ts';
import { withProgress } from '../progress.ts';
import { count, printResult, table } from '../terminal.ts';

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

const choosing = (command: Command): Command =>
  command
    .option('--concept <name-or-code>', 'the concept')
    .option('--vocabulary <name>', "the concept's vocabulary (default: the first that has it)")
    .option('--none', 'say that it has no concept');

export function addChoiceCommands(concept: Command): void {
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
