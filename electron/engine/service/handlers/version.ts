import { corpusId } from '../../store/corpora.ts';
import { countUndecided } from '../../store/versions/possible-versions.ts';
import { countRetired, retiredVersions } from '../../store/versions/version-lists.ts';
import type { Workspace } from '../../store/workspace.ts';
import {
  describeHistory,
  linkVersions,
  listUndecided,
  restoreVersion,
  separateAll,
  separateVersion,
} from '../../workflows/versions/choices.ts';
import type { Handlers } from '../serve.ts';

export function versionHandlers(workspace: () => Workspace): Handlers<`versions.${string}`> {
  const idOf = (corpus: string): number => corpusId(workspace(), corpus);
  return {
    'versions.ofNote': ({ documentId }) => describeHistory(workspace(), documentId),
    'versions.counts': ({ corpus }) => ({
      undecided: countUndecided(workspace(), idOf(corpus)),
      retired: countRetired(workspace(), idOf(corpus)),
    }),
    'versions.undecided': ({ corpus, ...page }) => listUndecided(workspace(), corpus, page),
    'versions.retired': ({ corpus, ...page }) => ({
      total: countRetired(workspace(), idOf(corpus)),
      rows: retiredVersions(workspace(), idOf(corpus), page),
    }),
    'versions.link': ({ documentId, earlierId }) => linkVersions(workspace(), documentId, earlierId),
    'versions.separate': ({ documentId }) => separateVersion(workspace(), documentId),
    'versions.separateAll': ({ corpus }) => separateAll(workspace(), corpus),
    'versions.restore': ({ documentId }) => restoreVersion(workspace(), documentId),
  };
}
