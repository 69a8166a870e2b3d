// With many annotations, `auto` reads an ELMo beside the built-in vectors, unless an embedding is named.
import { createHash } from 'node:crypto';
import type { RequestOf } from '../../../contract/jobs.ts';
import type { TrainingStrategy } from '../../../contract/learning/experiment-plan.ts';
import { isSameName } from '../../../contract/names.ts';
import { isDraftName } from '../../../contract/learning/teaching.ts';
import { defaultSource } from '../../../contract/learning/training-defaults.ts';
import { listBundles } from '../../store/bundles.ts';
import { isTestText, type StoredHeading } from '../../store/documents.ts';
import type { Workspace } from '../../store/workspace.ts';
import { builtInNames, STARTER, STARTER_ELMO } from '../models/built-in.ts';
import { charactersIn } from '../selection.ts';

/** Characters of training notes. Below this ELMo made no difference in validation, and it makes tagging slower. */
const ENOUGH_FOR_ELMO = 500_000;
const HASH_DIGITS = 8;

export const WITH_UNTUNED_ELMO = `concat(${STARTER},${STARTER_ELMO})`;

/** The built-in ELMo as tuned on these notes. It is named after their texts, so that it is made only once. */
export interface OwnElmo {
  name: string;
  notes: StoredHeading[];
}

export interface AutoEmbedding {
  embedding: string | undefined;
  /** It may not have been made yet. */
  elmo?: OwnElmo;
}

const isLarge = (notes: StoredHeading[]): boolean => charactersIn(notes) >= ENOUGH_FOR_ELMO;

function isLeftToAuto({
  recipe = 'auto',
  embedding,
  from = defaultSource(recipe),
}: TrainingStrategy): boolean {
  return (
    recipe === 'auto' && embedding === undefined && builtInNames().some((name) => isSameName(name, from))
  );
}

/** Every ELMo that `auto` has tuned. Which of them a training reads depends on the notes at its start. */
export function embeddingsAutoMayRead(
  workspace: Workspace,
  request: TrainingStrategy & { name: string },
): string[] {
  if (!isLeftToAuto(request) || isDraftName(request.name)) return [];
  const tuned = new RegExp(`^${STARTER_ELMO}-[\\da-f]{${HASH_DIGITS}}$`);
  return listBundles(workspace, 'embedding').flatMap(({ name }) => (tuned.test(name) ? name : []));
}

export function autoEmbedding(
  workspace: Workspace,
  request: RequestOf<'train'>,
  { training, dev }: Record<'training' | 'dev', StoredHeading[]>,
): AutoEmbedding {
  const { name: model, embedding } = request;
  if (!isLeftToAuto(request) || !isLarge(training)) return { embedding };
  const notes = [...training, ...dev].filter(({ textHash }) => !isTestText(workspace, textHash));
  // A draft is soon replaced, and each would leave an ELMo behind.
  if (!isLarge(notes) || isDraftName(model)) return { embedding: WITH_UNTUNED_ELMO };
  const texts = notes.map(({ textHash }) => textHash).sort();
  const name = `${STARTER_ELMO}-${createHash('sha256').update(texts.join()).digest('hex').slice(0, HASH_DIGITS)}`;
  return { embedding: `concat(${STARTER},${name})`, elmo: { name, notes } };
}

/** The same for two embeddings that `auto` chose, although the corpus has grown in between. */
export function withoutNotesHash(embedding: string): string {
  return embedding.replace(new RegExp(`(?<=,${STARTER_ELMO})-[\\da-f]{${HASH_DIGITS}}(?=\\))`), '');
}
