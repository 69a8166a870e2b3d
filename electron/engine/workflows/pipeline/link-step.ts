// The step that gives entities their concepts. What was given for a mention comes first, then the choice for
// its wording, and then what the linker finds.
import type { Link } from '../../../contract/concepts/links.ts';
import { givenFor, ownCodeIn } from '../../linking/given.ts';
import type { Linker } from '../../linking/linker.ts';
import { hasChoices } from '../../store/links/wording-choices.ts';
import { setConcepts } from '../../text/document.ts';
import { choiceAt, inVocabulariesOf } from '../linking/chosen.ts';
import { linkingOfLayer, stampOfLinking } from '../linking/open-linker.ts';
import type { Step } from './step.ts';

/** A given code is never changed for another, but it takes its name from a vocabulary that has it. */
function named(linker: Linker, given: Link): Link {
  for (const lexicon of linker.lexicons) {
    const code = ownCodeIn(lexicon.vocabulary, given);
    if (code !== undefined) return { ...given, ...linker.concept(lexicon, code) };
  }
  return given;
}

export const link: Step = {
  name: 'link',
  version: 1,
  dependsOn: (workspace, layerId) => stampOfLinking(linkingOfLayer(workspace, layerId)),
  run({ note: { text, spans, rulebook }, linker, givenConcepts, workspace }) {
    if (!linker) return;
    const found = linker.link(text, spans, rulebook.kindOf);
    const given = givenFor(spans, givenConcepts);
    const seeksChoices = workspace !== null && hasChoices(workspace);
    for (const [at, span] of spans.entries()) {
      const choice =
        seeksChoices && !given[at] ? choiceAt(workspace, text, span, rulebook.kindOf) : undefined;
      const giver = given[at]?.giver ?? (choice && 'person');
      const stated = given[at]?.concepts ?? (choice && (choice.concept ? [choice.concept] : []));
      const inLayer = (own: Link): Link =>
        giver === 'person' ? inVocabulariesOf(linker, workspace, own) : own;
      setConcepts(span, stated?.map((own) => named(linker, inLayer(own))) ?? found[at]);
      span.linkedBy = giver;
    }
  },
};
