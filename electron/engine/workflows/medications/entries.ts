// Medication entries are not stored: they are worked out from a note's spans when they are asked for.
import type { CheckedInput } from '../../../contract/calls.ts';
import type { MedicationRow } from '../../../contract/entities.ts';
import type { Page } from '../../../contract/records.ts';
import { doubtfulPartsOf, flagDoubtful, spansOfEntry } from '../../clinical/doubt.ts';
import { entryTexts, fieldKindOf, isDrug, namesOf } from '../../clinical/entry-fields.ts';
import { corrected } from '../../clinical/medications/corrected-relations.ts';
import { withEntriesOfFile } from '../../clinical/medications/entries-of-file.ts';
import { importedEntries } from '../../store/annotation/overrides.ts';
import { correctedRelations } from '../../store/annotation/relations.ts';
import { headingOf, textOf } from '../../store/documents.ts';
import { isAnnotationLayer, layerWithId, otherRunsOver } from '../../store/layers.ts';
import { fieldsOf } from '../../store/medication-fields.ts';
import { listEntities } from '../../store/queries/entity-list.ts';
import { onlyDrugs } from '../../store/queries/facets.ts';
import { widenedForEntries } from '../../store/queries/filter.ts';
import { doubtfulPlacesIn } from '../../store/scans/doubtful-words.ts';
import { entitiesOf } from '../../store/spans.ts';
import type { Workspace } from '../../store/workspace.ts';
import { overlap, rangeOf, spanKey, spanText, type MedicationEntry, type Span } from '../../text/document.ts';
import { currentRulebook } from '../pipeline/pipeline.ts';

/** A model of medications finds no problems, so its drugs' reasons come from the newest run that has some. */
function borrowedProblems(
  workspace: Workspace,
  layerId: number,
  documentId: number,
  isProblem: (span: Span) => boolean,
): Span[] {
  const runs = otherRunsOver(workspace, layerId, documentId);
  // Of a model's versions only one lends, and a run keeps the one that it had before a later version came.
  const others = [...Map.groupBy(runs, ({ name }) => name).values()]
    .map((versions) => (versions.find(({ isLater }) => !isLater) ?? versions[0]).id)
    .sort((a, b) => b - a);
  return (
    others
      .values()
      .map((other) => entitiesOf(workspace, other, documentId).filter(isProblem))
      .find(({ length }) => length > 0) ?? []
  );
}

/** A note's entities, with the fields that were found beside them. None if it has no drug. */
export function spansForEntries(workspace: Workspace, layerId: number, documentId: number): Span[] {
  const { kindOf } = currentRulebook(workspace);
  const spans = entitiesOf(workspace, layerId, documentId);
  if (!spans.some((span) => isDrug(span, kindOf))) return [];
  const isProblem = (span: Span): boolean => fieldKindOf(span, kindOf) === 'reason';
  // A model that marks treatments as drugs also looks for problems, so its finding none is an answer.
  const borrows =
    layerWithId(workspace, layerId)?.kind === 'run' && !spans.some((span) => span.isDrug || isProblem(span));
  const borrowed = borrows ? borrowedProblems(workspace, layerId, documentId, isProblem) : [];
  return [
    ...spans,
    ...fieldsOf(workspace, layerId, documentId),
    ...borrowed.filter((problem) => !spans.some((own) => overlap(own, problem))),
  ];
}

/** Annotations keep the entries that their file gave them. */
function entriesOfFile(
  workspace: Workspace,
  layerId: number,
  documentId: number,
  text: string,
  spans: Span[],
): MedicationEntry[] | undefined {
  const imported = isAnnotationLayer(workspace, layerId) && importedEntries(workspace, documentId);
  if (!imported) return undefined;
  const stored = new Map(spans.map((span) => [spanKey(span), span]));
  const isWhole = imported.every(({ drug, fields }) =>
    [drug, ...fields].every((span) => stored.has(spanKey(span))),
  );
  if (isWhole && !headingOf(workspace, documentId).edited)
    return imported.map(({ drug, fields }) => ({ drug: stored.get(spanKey(drug))!, fields }));
  const rulebook = currentRulebook(workspace);
  return withEntriesOfFile(imported, spans, rulebook.entries(text, spans), (span) =>
    isDrug(span, rulebook.kindOf),
  );
}

export function entriesOf(
  workspace: Workspace,
  layerId: number,
  documentId: number,
  text: string,
): MedicationEntry[] {
  const rulebook = currentRulebook(workspace);
  const spans = spansForEntries(workspace, layerId, documentId);
  if (spans.length === 0) return [];
  const entries = entriesOfFile(workspace, layerId, documentId, text, spans) ?? rulebook.entries(text, spans);
  const relations = correctedRelations(workspace, documentId);
  return entries.map((entry) => corrected(text, entry, relations, spans, rulebook));
}

/** The filter is for the drugs. A drug's fields come with it. */
export function listMedications(
  workspace: Workspace,
  query: CheckedInput<'entities.medications'>,
): Page<MedicationRow> {
  const { kindOf } = currentRulebook(workspace);
  const { rows, ...counted } = listEntities(workspace, {
    ...query,
    filter: onlyDrugs(workspace, query.layerId, widenedForEntries(query.filter)),
    order: 'position',
    descending: false,
  });
  const notes = new Map<number, { text: string; entries: MedicationEntry[] }>();
  return {
    ...counted,
    rows: rows.map((row) => {
      const { text, entries } = notes.getOrInsertComputed(row.documentId, (id) => {
        const own = textOf(workspace, id);
        const found = entriesOf(workspace, query.layerId, id, own);
        flagDoubtful(found.flatMap(spansOfEntry), doubtfulPlacesIn(workspace, id));
        return { text: own, entries: found };
      });
      const own = entries.filter((entry) => namesOf(entry).some((name) => spanKey(name) === spanKey(row)));
      // A file can give one drug several entries.
      const entry = { ...(own.at(0) ?? { drug: row }), fields: own.flatMap(({ fields }) => fields) };
      const doubtfulParts = doubtfulPartsOf(entry, kindOf);
      const isShown = own.length > 0 && (!query.filter.doubtful || doubtfulParts.length > 0);
      return {
        ...row,
        drug: isShown ? { ...entry.drug, text: spanText(text, entry.drug) } : null,
        fields: entryTexts(text, entry, kindOf),
        doubtfulParts,
        doubtfulPlaces: spansOfEntry(entry)
          .filter(({ doubtful }) => doubtful)
          .map(rangeOf),
        tiedBy: own.at(0)?.tiedBy,
      };
    }),
  };
}
