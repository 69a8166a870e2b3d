import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { extensionOf, withoutExtension } from '../file-kinds.ts';
import { refuseAsDamaged } from '../wording.ts';
import { countUnpacked, within, type Content } from './content.ts';

export function gunzipped(packed: Content): Content {
  /** It may be read several times, and counts once. */
  let counted = 0;
  async function* unpack(): AsyncGenerator<Buffer> {
    let length = 0;
    try {
      const gunzip = createGunzip({ chunkSize: 65_536 });
      for await (const chunk of pipeline(await packed.open(), gunzip, () => {})) {
        length += chunk.length;
        countUnpacked(packed, Math.max(0, length - counted));
        counted = Math.max(counted, length);
        yield chunk;
      }
    } catch (error) {
      refuseAsDamaged(error, 'It is a damaged or unfinished gzip file.');
    }
  }
  return {
    ...within(packed),
    path: packed.path,
    extension: /^gz/.test(packed.extension) ? extensionOf(withoutExtension(packed.path)) : packed.extension,
    size: null,
    open: async () => Readable.from(unpack()),
  };
}
