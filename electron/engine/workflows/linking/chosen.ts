// Which of the choices for wordings holds for an entity.
import type { Wording, WordingChoice, WordingKind } from '../../../contract/concepts/choices.ts';
import { conceptKey, type Link } from '../../../contract/concepts/links.ts';
import { isSameName } from '../../../contract/names.ts';
import type { KindOf } from '../../clinical/entry-fields.ts';
import { kindOfMention, type Linker } from '../../linking/linker.ts';
import { wordsAround } from '../../linking/neighbours.ts';
import { choicesOf } from '../../store/links/wording-choices.ts';
import type { Workspace } from '../../store/workspace.ts';
import { mentionOf, spanText, type Span } from '../../text/document.ts';
import { counterparts } from '../vocabularies/resolve-concept.ts';
import { findVocabulary } from '../vocabularies/open.ts';

/** Only some layers say which treatments are drugs, so both are one kind. Undefined for a dose or the like. */
export function kindOfWording(label: string, kindOf: KindOf): WordingKind | undefined {
  const kind = kindOfMention({ start: 0, end: 0, label }, kindOf);
  return kind === null ? undefined : kind === 'drug' ? 'treatment' : (kind ?? 'any');
}

export function wordingOf(text: string, span: Span, kindOf: KindOf): Wording | undefined {
  const kind = kindOfWording(span.label, kindOf);
  return kind && { wording: mentionOf(spanText(text, span)), kind };
}

/** A label that the rules do not know takes the choice of any kind, if there is only one. */
export function choiceFor(workspace: Workspace, { wording, kind }: Wording): WordingChoice | undefined {
  const choices = choicesOf(workspace, wording);
  return (
    choices.find((own) => own.kind === kind) ??
    choices.find((own) => own.kind === 'any') ??
    (kind === 'any' && choices.length === 1 ? choices[0] : undefined)
  );
}

/** As with the linker, a concept does not hold where the next words make it something else: "dropsy clinic". */
export function choiceAt(
  workspace: Workspace,
  text: string,
  span: Span,
  kindOf: KindOf,
): WordingChoice | undefined {
  const wording = wordingOf(text, span, kindOf);
  const choice = wording && choiceFor(workspace, wording);
  if (!choice?.concept) return choice;
  const written = spanText(text, span).replace(/\s+/g, ' ');
  const kind = kindOfMention(span, kindOf) ?? undefined;
  return wordsAround(text, span, kind, written) === written ? choice : undefined;
}

const translated = new WeakMap<Linker, Map<string, Link>>();

/** A concept that was chosen in one vocabulary becomes its counterpart in the linker's. Without one, it stays as it is. */
export function inVocabulariesOf(linker: Linker, workspace: Workspace | null, chosen: Link): Link {
  if (linker.lexicons.some(({ vocabulary }) => isSameName(vocabulary.name, chosen.vocabulary))) return chosen;
  return translated
    .getOrInsertComputed(linker, () => new Map())
    .getOrInsertComputed(conceptKey(chosen), () => {
      const concept = findVocabulary(workspace, chosen.vocabulary)?.concept(chosen.code);
      for (const lexicon of linker.lexicons) {
        const code = concept && counterparts(lexicon.vocabulary, concept, []).at(0);
        if (code !== undefined) return { ...linker.concept(lexicon, code), score: 1 };
      }
      return chosen;
    });
}
