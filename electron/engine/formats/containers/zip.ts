// A ZIP file's entries. They are read in place, so their names are never paths on the disk.
import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { extensionOf } from '../file-kinds.ts';
import { MAX_ARCHIVE_ENTRIES, MAX_WHOLE_BYTES } from '../limits.ts';
import { counted, refuse, refuseAsDamaged } from '../wording.ts';
import { allBytes, countUnpacked, within, type Content } from './content.ts';
import { ZipReader } from './zip-reader.ts';

/** Names are decoded here, because the library rejects the whole archive if one name has ".." in it. */
const OPTIONS = { lazyEntries: true, autoClose: false, decodeStrings: false };

export interface Archive extends Disposable {
  /** By name, with `/`. A name that comes again gets a number. */
  entries: Map<string, Content>;
}

async function* unpack(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) refuse('It is encrypted. Unpack the archive with its password first.');
  if (!entry.canDecodeFileData())
    refuse('It is packed by a method other than deflate. Unpack the archive first.');
  let sum = 0;
  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      sum = crc32(chunk, sum);
      yield chunk;
    }
  } catch (error) {
    refuseAsDamaged(error, 'It is damaged in its archive.');
  }
  if (sum !== entry.crc32) refuse('It is damaged in its archive: its checksum is wrong.');
}

function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

export async function openZip(packed: Content): Promise<Archive> {
  using held = new DisposableStack();
  const inherited = within(packed);
  const entries = new Map<string, Content>();
  try {
    const zip = packed.file
      ? await yauzl.fromRandomAccessReaderPromise(held.use(new ZipReader(packed.file)), packed.size!, OPTIONS)
      : await yauzl.fromBufferPromise(
          await allBytes(packed, MAX_WHOLE_BYTES, 'an archive inside another'),
          OPTIONS,
        );
    held.defer(() => zip.close());
    if (zip.entryCount > MAX_ARCHIVE_ENTRIES)
      refuse(`It holds more than the limit of ${counted(MAX_ARCHIVE_ENTRIES, 'file')}.`);
    for await (const entry of zip.eachEntry()) {
      const given = nameOf(entry);
      if (given.endsWith('/')) continue;
      countUnpacked(packed, entry.uncompressedSize);
      const inside = given
        .split('/')
        .filter((part) => !/^\.{0,2}$/.test(part))
        .join('/');
      const name = entries.has(inside) ? `${entries.size}/${inside}` : inside;
      entries.set(name, {
        ...inherited,
        path: `${packed.path}/${name}`,
        extension: extensionOf(name),
        size: entry.uncompressedSize,
        open: async () => Readable.from(unpack(zip, entry)),
      });
    }
  } catch (error) {
    refuseAsDamaged(error, 'It is a damaged or unfinished ZIP or Office file.');
  }
  const kept = held.move();
  return { entries, [Symbol.dispose]: () => kept.dispose() };
}
