import type { Bundle } from '../../common/bundle.ts';
import { saveBundle } from '../../store/bundles.ts';
import { recordLearned, type Learned } from '../../store/safekeeping/learned-texts.ts';
import type { Workspace } from '../../store/workspace.ts';
import { savedModelOf } from '../../taggers/saved-model.ts';

/** `learned` is what it has read besides its annotated notes, so that deleting any of them can name it. */
export function saveModel(workspace: Workspace, name: string, bundle: Bundle, learned: Learned = {}): void {
  const { summary, learnedFrom } = savedModelOf(bundle, `"${name}"`);
  const textHashes = learnedFrom.map(({ hash }) => hash);
  workspace.write(() =>
    recordLearned(workspace, saveBundle(workspace, 'model', name, summary, bundle), {
      ...learned,
      textHashes,
    }),
  );
}
