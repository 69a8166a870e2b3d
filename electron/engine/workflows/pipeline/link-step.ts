// The step that gives entities their concepts. What a person or a file gave comes before what the linker finds.
import type { Link } from '../../../contract/concepts/links.ts';
import { givenFor, ownCodeIn } from '../../linking/given.ts';
import type { Linker } from '../../linking/linker.ts';
import { setConcepts } from '../../text/document.ts';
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
  run({ note: { text, spans, rulebook }, linker, givenConcepts }) {
    if (!linker) return;
    const found = linker.link(text, spans, rulebook.kindOf);
    const given = givenFor(spans, givenConcepts);
    for (const [at, span] of spans.entries()) {
      setConcepts(span, given[at]?.concepts.map((own) => named(linker, own)) ?? found[at]);
      span.linkedBy = given[at]?.giver;
    }
  },
};
