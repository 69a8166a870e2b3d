// The models that come with the product. They read the same word vectors, which are therefore stored once.
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';
import { MODEL_EXTENSION } from '../../../contract/learning/model-file.ts';
import { nestArrays, readBundleFile, type Bundle } from '../../common/bundle.ts';
import { resourcesFolder } from '../../common/paths.ts';

export const STARTER = 'starter';
export const STARTER_ELMO = 'starter-elmo';

/** An experiment's runs name their embeddings by this date, so it changes only when those files do. */
export const EMBEDDINGS_MADE_AT = '2026-12-26T10:11:23.371Z';

const folder = join(resourcesFolder, 'models');
export const builtInVectorsFile = join(folder, 'vectors.bin');
export const builtInElmoFile = join(folder, 'elmo.bin');

/** A model without its word vectors. */
export const builtInModelFile = (name: string): string => join(folder, name + MODEL_EXTENSION);

/** In the order of the alphabet, which puts `starter` first: the window offers the first model. */
export function builtInNames(): string[] {
  return globSync(`*${MODEL_EXTENSION}`, { cwd: folder })
    .map((file) => basename(file, MODEL_EXTENSION))
    .sort();
}

export function loadBuiltIn(name: string): Bundle {
  const { meta, arrays } = readBundleFile(builtInModelFile(name));
  return {
    meta,
    arrays: { ...arrays, ...nestArrays('embedding.0', readBundleFile(builtInVectorsFile).arrays) },
  };
}
