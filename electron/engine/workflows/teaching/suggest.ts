import type { Compute } from '../../../contract/jobs.ts';
import { silentMonitor } from '../../common/monitor.ts';
import { corpusId } from '../../store/corpora.ts';
import { textOf } from '../../store/documents.ts';
import { emptyLayer, ensureLayer, isCovered, suggestionsOf } from '../../store/layers.ts';
import { begunNotes } from '../../store/teaching/note-queue.ts';
import { updateTeaching, teachingStateOf } from '../../store/teaching/state.ts';
import type { Workspace } from '../../store/workspace.ts';
import { DocumentTagger } from '../../taggers/document-tagger.ts';
import type { Span } from '../../text/document.ts';
import { openModel } from '../extraction/open-model.ts';
import { addSpans } from '../pipeline/stored-notes.ts';
import { shortlist } from './next-note.ts';
import { keyOf, suggestersOf } from './suggesters.ts';

const MOST_BEGUN = 20;

/** Tags the open note and those that may be next. It writes to the layer of suggestions alone, and all at once. */
export async function suggest(
  workspace: Workspace,
  { corpus: name, opened }: { corpus: string; opened?: number },
  compute: Compute,
): Promise<{ documents: number }> {
  const corpus = corpusId(workspace, name);
  const layerId = ensureLayer(workspace, suggestionsOf(corpus));
  const suggesters = suggestersOf(workspace, corpus);
  const suggestedBy = keyOf(suggesters);
  const hasNewModels = suggestedBy !== teachingStateOf(workspace, corpus).suggestedBy;
  const queued = [...begunNotes(workspace, corpus, MOST_BEGUN), ...shortlist(workspace, corpus)];
  const notes = [...new Set([opened ?? [], queued.map(({ id }) => id)].flat())]
    .filter((id) => hasNewModels || !isCovered(workspace, layerId, id))
    .map((id) => ({ id, text: textOf(workspace, id), found: [] as Span[] }));
  const characters = notes.reduce((sum, { text }) => sum + text.length, 0);

  for (const { entry, labels } of notes.length > 0 ? suggesters : []) {
    await using model = await openModel(entry, compute, silentMonitor, characters);
    for await (const tagged of new DocumentTagger(model.tagger, () => Promise.resolve()).tag(notes)) {
      for (const { found, spans } of tagged)
        for (const span of spans) if (labels.includes(span.label)) found.push(span);
    }
  }
  workspace.write(() => {
    if (hasNewModels) emptyLayer(workspace, layerId);
    for (const note of notes) addSpans(workspace, layerId, note, note.found);
    updateTeaching(workspace, corpus, { suggestedBy });
  });
  return { documents: notes.length };
}
