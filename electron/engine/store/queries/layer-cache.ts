import type { LayerCache } from '../../embeddings/inputs/cached-layers.ts';
import { hashOf } from '../documents.ts';
import type { Workspace } from '../workspace.ts';

const CACHE_BYTES = 2 * 2 ** 30;

const keyOf = (sentence: string[]): string => hashOf(JSON.stringify(sentence));

/** ELMo's output derives from notes, so it is kept where they are. The oldest entries make room for new ones. */
export function layerCache(workspace: Workspace, bundleId: number, limit: number = CACHE_BYTES): LayerCache {
  const where = 'FROM cached_layers WHERE bundle_id = ? AND sentence_hash = ?';
  const lastOldId = workspace.value<number>('SELECT max(id) FROM cached_layers') ?? 0;
  const evict = workspace
    .sql<number>(
      'DELETE FROM cached_layers WHERE id = (SELECT min(id) FROM cached_layers) AND id <= ? RETURNING length(bytes)',
    )
    .pluck();
  return {
    has: (sentence) => workspace.exists(`SELECT 1 ${where}`, bundleId, keyOf(sentence)),
    get(sentence) {
      const bytes = workspace.value<Buffer>(`SELECT bytes ${where}`, bundleId, keyOf(sentence));
      return bytes ? new Float32Array(new Uint8Array(bytes).buffer) : null;
    },
    put: (sentences, layers) =>
      workspace.write(() => {
        let size = workspace.value<number>('SELECT total(length(bytes)) FROM cached_layers') ?? 0;
        for (const [index, { buffer, byteOffset, byteLength }] of layers.entries()) {
          for (size += byteLength; size > limit;) {
            const freed = evict.get(lastOldId);
            if (freed === undefined) return false;
            size -= freed;
          }
          workspace
            .sql('INSERT OR IGNORE INTO cached_layers (bundle_id, sentence_hash, bytes) VALUES (?, ?, ?)')
            .run(bundleId, keyOf(sentences[index]), Buffer.from(buffer, byteOffset, byteLength));
        }
        return true;
      }),
  };
}
