// Which comparisons can work, so that the window offers no other.
import type { CheckedInput } from '../../../contract/calls.ts';
import type { Overlap } from '../../../contract/learning/comparison.ts';
import { getExperiment } from '../../store/experiments/experiments.ts';
import { sharedSplits, someLabelsOf } from '../../store/experiments/shared-notes.ts';
import type { Workspace } from '../../store/workspace.ts';
import { corpusOfSource, openSource } from './span-sources.ts';

export function overlapsWith(
  workspace: Workspace,
  { layerId, candidates }: CheckedInput<'comparison.overlaps'>,
): Overlap[] {
  const corpus = corpusOfSource(workspace, { layerId });
  const labelsOf = (id: number): Set<string> =>
    new Set(someLabelsOf(workspace, id).map(openSource(workspace, { layerId: id }).namingIn(corpus)));
  const labels = labelsOf(layerId);
  const ofExperiments = new Map<string, Overlap>();
  return candidates.map((source) => {
    if ('layerId' in source)
      return {
        splits: sharedSplits(workspace, layerId, source),
        sharesLabels: !labels.isDisjointFrom(labelsOf(source.layerId)),
      };
    return ofExperiments.getOrInsertComputed(source.experiment, (name) => {
      const documentIds = getExperiment(workspace, name).division.units.flat();
      return { splits: sharedSplits(workspace, layerId, { documentIds }), sharesLabels: true };
    });
  });
}
