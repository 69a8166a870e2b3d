import { doubtfulWordsIn, setChecked } from '../../store/scans/doubtful-words.ts';
import { pageOfNote, pagesOf } from '../../store/scans/pages.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Handlers } from '../serve.ts';

export function scanHandlers(workspace: () => Workspace): Handlers<`scans.${string}`> {
  return {
    'scans.ofNote': ({ documentId }) => ({
      pages: pagesOf(workspace(), documentId),
      doubtfulWords: doubtfulWordsIn(workspace(), documentId),
    }),
    'scans.page'({ documentId, pageId }) {
      const { mediaType, image, words } = pageOfNote(workspace(), documentId, pageId);
      return {
        mediaType,
        image: Buffer.from(image).toString('base64'),
        words: words.map(({ start, end, box }) => ({ start, end, box })),
      };
    },
    'scans.check': ({ documentId, start, isChecked }) =>
      setChecked(workspace(), documentId, start, isChecked),
  };
}
