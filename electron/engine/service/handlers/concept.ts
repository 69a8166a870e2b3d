import { listChoices } from '../../store/links/wording-choices.ts';
import { countConcepts } from '../../store/queries/concept-counts.ts';
import type { Workspace } from '../../store/workspace.ts';
import {
  chooseForWording,
  conceptOfMention,
  correctConcept,
  undoConcept,
  undoForWording,
  type Relinked,
} from '../../workflows/linking/choices.ts';
import { queueOf, suggestConcepts, usesOf } from '../../workflows/linking/queue.ts';
import { pauseFor, underPresentRules } from '../present-rules.ts';
import type { Handlers } from '../serve.ts';
import { withStoredFilter } from './entity.ts';

/** `onstale` is called when a choice has left more notes to be linked again than can be done at once. */
export function conceptHandlers(
  workspace: () => Workspace,
  onstale: () => void,
): Handlers<`${'concepts' | 'wordings'}.${string}`> {
  const done = ({ staleLayers }: Relinked): void => (staleLayers.length > 0 ? onstale() : undefined);
  const lists: Handlers<'concepts.counts' | 'wordings.queue'> = {
    'concepts.counts': (query) =>
      countConcepts(workspace(), withStoredFilter(workspace(), query), pauseFor(workspace)),
    'wordings.queue': (query) =>
      queueOf(workspace(), withStoredFilter(workspace(), query), pauseFor(workspace)),
  };
  return {
    ...underPresentRules(workspace, lists),
    'concepts.ofMention': (mention) => conceptOfMention(workspace(), mention),
    'concepts.suggest': ({ layerId, ...sought }) => suggestConcepts(workspace(), layerId, sought),
    'concepts.correct': ({ scope, concept, ...mention }) =>
      done(correctConcept(workspace(), mention, scope, concept)),
    'concepts.undo': ({ scope, ...mention }) => done(undoConcept(workspace(), mention, scope)),
    'wordings.uses': ({ layerId, ...wording }) => usesOf(workspace(), layerId, wording),
    'wordings.choices': () => listChoices(workspace()),
    'wordings.choose': ({ concept, ...wording }) => done(chooseForWording(workspace(), wording, concept)),
    'wordings.undo': ({ wording, kind }) => done(undoForWording(workspace(), wording, kind)),
  };
}
