// An export's filter: the slips that are refused, and what it is said to have missed.
import type { EntityFilter } from '../../../contract/entities.ts';
import { UserError } from '../../../contract/errors.ts';
import type { RequestOf } from '../../../contract/jobs.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import { corpusId } from '../../store/corpora.ts';
import { listEntities } from '../../store/queries/entity-list.ts';
import { labelsOf, typesOf } from '../../store/queries/facets.ts';
import { listLabels } from '../../store/annotation/labels.ts';
import { annotationsOf, findLayer, layerWithId, listLayers } from '../../store/layers.ts';
import { missedNotes } from '../../store/queries/missed-notes.ts';
import { findPatient } from '../../store/patients/patient-identities.ts';
import { listPatients } from '../../store/queries/patients.ts';
import { rulesOf } from '../../store/rules.ts';
import type { Workspace } from '../../store/workspace.ts';
import { phraseOf, soughtTexts } from '../../text/word-search.ts';
import { runToRead } from '../extraction/earlier-runs.ts';
import { withOtherNames } from '../linking/other-names.ts';
import { listModels } from '../models/catalogue.ts';

type Request = Pick<RequestOf<'export'>, 'corpus' | 'filter' | 'split' | 'rows'>;

const MOST_TYPES_NAMED = 30;
const FIRST_ROW = { offset: 0, limit: 1 };

/** Undefined for the annotations of a corpus that has none. */
export function layerToExport(
  workspace: Workspace,
  { corpus, model, layerId }: Pick<RequestOf<'export'>, 'corpus' | 'model' | 'layerId'>,
): number | undefined {
  const id = corpusId(workspace, corpus);
  if (layerId !== undefined) {
    if (listLayers(workspace, id).some((layer) => layer.id === layerId)) return layerId;
    throw new UserError('not-found', `"${corpus}" has no layer ${layerId}.`);
  }
  if (model === undefined) return findLayer(workspace, annotationsOf(id));
  return runToRead(workspace, corpus, model).id;
}

/** A label that the model or the corpus has is no slip, even if nothing bears it. */
function knownLabels(workspace: Workspace, layerId: number | undefined, corpus: string): string[] {
  const layer = layerId === undefined ? undefined : layerWithId(workspace, layerId);
  const declared =
    layer?.kind === 'run'
      ? (findNamed(listModels(workspace), layer.name)?.labels ?? [])
      : listLabels(workspace, corpusId(workspace, corpus)).map(({ name }) => name);
  return [...new Set([...declared, ...(layerId === undefined ? [] : labelsOf(workspace, layerId))])].sort();
}

/** Letter case matters only between two names that differ in nothing else. */
function spelledAs(known: string[], wanted: string[], what: string): string[] {
  return wanted.flatMap((name) => {
    const found = known.includes(name) ? [name] : known.filter((own) => isSameName(own, name));
    if (found.length > 0) return found;
    const others = known.length > 0 ? `There are: ${known.join(', ')}.` : 'There are none.';
    throw new UserError('usage', `There is no ${what} named "${name}". ${others}`);
  });
}

/** With its names as the workspace spells them. A misspelt one would match nothing or, worse, exclude nothing. */
export function checkedFilter(
  workspace: Workspace,
  layerId: number | undefined,
  { corpus, filter = {} }: Request,
): EntityFilter {
  const { labels, sections, notSections, text, headings, from, to } = filter;
  if (from && to && from > to) throw new UserError('usage', 'The first day is after the last.');
  const wordless = [text, headings].flatMap(soughtTexts).find((typed) => phraseOf(typed).length === 0);
  if (wordless !== undefined)
    throw new UserError('usage', `"${wordless}" has no word to look for. Punctuation is ignored.`);
  const sectionNames = rulesOf(workspace).sections.map(({ name }) => name);
  return {
    ...(layerId === undefined ? filter : withOtherNames(workspace, layerId, filter)),
    patient: filter.patient && findPatient(workspace, filter.patient),
    labels: labels && spelledAs(knownLabels(workspace, layerId, corpus), labels, 'label'),
    sections: sections && spelledAs(sectionNames, sections, 'section'),
    notSections: notSections && spelledAs(sectionNames, notSections, 'section'),
  };
}

/** Types and headings come and go with the notes, so one that is missing is no error. */
function missingNames(
  workspace: Workspace,
  layerId: number,
  { types = [], headings }: EntityFilter,
): string[] {
  const known = types.length > 0 ? typesOf(workspace, layerId) : [];
  const named = known.slice(0, MOST_TYPES_NAMED).join(', ') + (known.length > MOST_TYPES_NAMED ? ', …' : '');
  const isUnused = (heading: string): boolean =>
    listEntities(workspace, {
      layerId,
      filter: { headings: [heading] },
      order: 'position',
      descending: false,
      ...FIRST_ROW,
    }).total === 0;
  return [
    ...types
      .filter((type) => !known.some((own) => isSameName(own, type)))
      .map(
        (type) => `No note has the type "${type}". ${named ? `There are: ${named}.` : 'None has a type.'}`,
      ),
    ...soughtTexts(headings)
      .filter(isUnused)
      .map((heading) => `No entity is under a heading with the words "${heading}".`),
  ];
}

function listsUnaffirmedPatients(workspace: Workspace, layerId: number, filter: EntityFilter): boolean {
  if (soughtTexts(filter.text).length === 0 && !filter.concepts?.length) return false;
  if (filter.affirmed !== undefined || filter.statuses?.length) return false;
  if (filter.assertions?.some((assertion) => assertion !== 'present')) return false;
  const [all, affirmed] = [false, true].map((only) =>
    listPatients(workspace, { layerId, filter: { ...filter, affirmed: only }, ...FIRST_ROW }),
  );
  return all.atLeast === true || all.total > affirmed.total;
}

/** `filter` is a checked one. */
export async function filterWarnings(
  workspace: Workspace,
  layerId: number | undefined,
  { filter = {}, split, rows }: Request,
): Promise<string[]> {
  if (layerId === undefined) return [];
  const warnings = missingNames(workspace, layerId, filter);
  const { total, atLeast } = await missedNotes(workspace, { layerId, filter, split });
  if (total > 0)
    warnings.push(
      `${atLeast ? 'At least ' : ''}${total} ${total === 1 ? 'note holds' : 'notes hold'} the words, but not in any entity, so the filter misses them. The window's Entities screen lists these notes.`,
    );
  if (rows === 'patients' && listsUnaffirmedPatients(workspace, layerId, filter))
    warnings.push(
      "A patient is written even if every mention is absent, someone else's, stopped or the like. You can keep only what is present and active (--affirmed).",
    );
  return warnings;
}
