// A new version of Chartmark can bring a new built-in model under the old name. Each version's run is a layer of its own.
import { UserError } from '../../../contract/errors.ts';
import { findNamed, isSameName } from '../../../contract/names.ts';
import { runName, type Corpus, type DocumentView, type Layer } from '../../../contract/records.ts';
import { counted } from '../../formats/wording.ts';
import { corpusId, listCorpora } from '../../store/corpora.ts';
import { viewDocument } from '../../store/documents.ts';
import { layerWithId, listLayers } from '../../store/layers.ts';
import { linkingOf } from '../../store/links/layer-linking.ts';
import type { Workspace } from '../../store/workspace.ts';
import { settingsOfLayer } from '../linking/open-linker.ts';
import { findModel, listModels } from '../models/catalogue.ts';
import { countStale } from '../pipeline/stored-notes.ts';

/** An earlier run that has a successor goes last, since the first run is the one chosen by default. */
function withVersions<Own extends Omit<Layer, 'documents'>>(workspace: Workspace, layers: Own[]): Own[] {
  const marked = layers.map((layer) => {
    const model = layer.kind === 'run' ? findNamed(listModels(null), layer.name) : undefined;
    const version = model && layerWithId(workspace, layer.id)?.version;
    return version && version !== model.createdAt ? { ...layer, earlier: version } : layer;
  });
  const isSucceeded = ({ name, earlier }: Own): boolean =>
    earlier !== undefined &&
    marked.some((other) => other.kind === 'run' && other.name === name && (other.earlier ?? '~') > earlier);
  return [...marked.filter((layer) => !isSucceeded(layer)), ...marked.filter(isSucceeded)];
}

export function describeCorpora(workspace: Workspace): Corpus[] {
  function withState(layer: Layer): Layer {
    const stale = countStale(workspace, layer.id);
    const linking = linkingOf(workspace, layer.id) && settingsOfLayer(workspace, layer.id);
    return { ...layer, ...(stale > 0 && { stale }), ...(linking && { linking }) };
  }
  return listCorpora(workspace).map((corpus) => ({
    ...corpus,
    layers: withVersions(workspace, corpus.layers.map(withState)),
  }));
}

export function describeDocument(workspace: Workspace, id: number): DocumentView {
  const view = viewDocument(workspace, id);
  return { ...view, layers: withVersions(workspace, view.layers) };
}

function allRuns(workspace: Workspace, corpus: string): Layer[] {
  const layers = listLayers(workspace, corpusId(workspace, corpus));
  return withVersions(workspace, layers).filter(({ kind }) => kind === 'run');
}

/** The run of the newest version comes first. */
export function runsOf(workspace: Workspace, corpus: string, model: string): Layer[] {
  return allRuns(workspace, corpus).filter(({ name }) => isSameName(name, model));
}

/** By the exact name that `runName` gives it. */
export function namedRun(workspace: Workspace, corpus: string, name: string): Layer {
  const runs = allRuns(workspace, corpus);
  const found = runs.find((run) => isSameName(runName(run), name));
  if (found) return found;
  const known = runs.length > 0 ? ` It has: ${runs.map(runName).join(', ')}.` : '';
  throw new UserError('not-found', `"${corpus}" has no run named "${name}".${known}`);
}

/** A model's name alone stands for its present version's run or, until that has read a note, for the latest before it. */
export function runToRead(workspace: Workspace, corpus: string, name: string): Layer {
  const own = runsOf(workspace, corpus, name);
  if (own.length > 0) return own.find(({ documents }) => documents > 0) ?? own[0];
  if (name.includes('@') && !findNamed(listModels(workspace), name)) return namedRun(workspace, corpus, name);
  findModel(workspace, name);
  throw new UserError('not-found', `"${name}" has not been run on "${corpus}". Extract with it first.`);
}

/** What whoever reads this layer should know of its model's other versions. */
export function versionWarnings(workspace: Workspace, corpus: string, layerId: number): string[] {
  const runs = allRuns(workspace, corpus);
  const run = runs.find(({ id }) => id === layerId);
  if (!run) return [];
  const others = runs.filter((other) => other !== run && other.name === run.name);
  if (run.earlier) {
    const hasPresent = others.some(({ earlier, documents }) => !earlier && documents > 0);
    const advice = hasPresent
      ? 'The present version has a run of its own.'
      : `Extract with ${run.name} again to get the present version's.`;
    return [
      `These entities are from an earlier version of ${run.name}, made on ${run.earlier.slice(0, 10)}. ${advice}`,
    ];
  }
  return others
    .filter(({ documents }) => documents > run.documents)
    .map(
      (other) =>
        `The present ${run.name} has read ${counted(run.documents, 'document')}, and its earlier version ${other.documents}. The two runs are never mixed. Extract to finish this one, or choose ${runName(other)}.`,
    );
}
