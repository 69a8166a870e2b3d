import type { KindName } from '../../contract/learning/embedding-kinds.ts';
import { elmoKind } from './elmo/kind.ts';
import type { EmbeddingKind } from './embedding.ts';
import { staticKind } from './static/kind.ts';

/** The names are stored in workspaces and model files. */
export const embeddingKinds: Record<KindName, EmbeddingKind> = {
  static: staticKind,
  elmo: elmoKind,
};

/** The last kind that recognises the path. The first takes any, and says what is wrong with it. */
export function kindAt(path: string): KindName {
  return (Object.keys(embeddingKinds) as KindName[]).findLast((kind) =>
    embeddingKinds[kind].recognises(path),
  )!;
}
