// Which model suggests which label.
import { labelFor } from '../../../contract/annotation.ts';
import type { ModelSummary } from '../../../contract/learning/settings.ts';
import { ENOUGH_NOTES } from '../../../contract/learning/teaching.ts';
import type { Label } from '../../../contract/records.ts';
import { listLabels } from '../../store/annotation/labels.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findModel, listModels, type Entry } from '../models/catalogue.ts';
import { findDraft } from './draft.ts';

export interface Suggester {
  entry: Entry<ModelSummary>;
  /** Those of the model's labels whose spans are kept. */
  labels: string[];
}

function sharedLabels(model: ModelSummary, labels: Label[]): Label[] {
  return labels.filter((label) => model.labels.some((name) => labelFor(labels, name) === label));
}

/** The one with the most of these labels, to start training from. Undefined leaves that to the recipe. */
export function closestBuiltIn(labels: Label[]): string | undefined {
  return listModels(null)
    .map((model) => ({ name: model.name, shared: sharedLabels(model, labels).length }))
    .filter(({ shared }) => shared > 0)
    .sort((a, b) => b.shared - a.shared)
    .at(0)?.name;
}

/** Whether the built-in models can suggest every one of these labels. */
export function areBuiltIn(labels: Label[]): boolean {
  return new Set(listModels(null).flatMap((model) => sharedLabels(model, labels))).size === labels.length;
}

/** The built-in models come first until the draft has learned from enough notes. The others fill in the labels left. */
export function suggestersOf(workspace: Workspace, corpusId: number): Suggester[] {
  const labels = listLabels(workspace, corpusId);
  const draft = findDraft(workspace, corpusId);
  const builtIns = listModels(null).map(({ name }) => findModel(null, name));
  const drafts = draft ? [draft] : [];
  const draftLeads = (draft?.summary.trainingDocuments ?? 0) >= ENOUGH_NOTES;
  const [leaders, followers] = draftLeads ? [drafts, builtIns] : [builtIns, drafts];
  const taken = new Set(
    leaders.flatMap(({ summary }) => summary.labels.map((name) => labelFor(labels, name))),
  );
  const isLeft = (name: string): boolean => {
    const label = labelFor(labels, name);
    return label !== undefined && !taken.has(label);
  };
  return [
    // All of a leader's labels, since the editor offers to adopt those that the corpus lacks.
    ...leaders.map((entry) => ({ entry, labels: entry.summary.labels })),
    ...followers.map((entry) => ({ entry, labels: entry.summary.labels.filter(isLeft) })),
  ].filter((suggester) => suggester.labels.length > 0);
}

export function keyOf(suggesters: Suggester[]): string {
  return JSON.stringify(suggesters.map(({ entry, labels }) => [entry.summary.createdAt, labels]));
}
