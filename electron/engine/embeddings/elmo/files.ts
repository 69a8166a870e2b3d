// ELMo as bilm-tf exports it and AllenNLP reads it: options in JSON, and weights in HDF5.
import { randomUUID } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Dataset, File as Hdf5File, Group } from 'h5wasm';
import iconv from 'iconv-lite';
import { UserError } from '../../../contract/errors.ts';
import { Elmo } from './elmo.ts';
import { arrayShapes, checkFinite, parseOptions, type ElmoArrays, type ElmoOptions } from './options.ts';

const OPTIONS_NAME = /^(?!\.).*options.*\.json$/i;
const WEIGHTS_NAME = /^(?!\.).*\.(hdf5|h5|hdf)$/i;
const MAX_OPTIONS_BYTES = 2 ** 20;
const MAX_WEIGHTS_BYTES = 2 ** 30;
const HDF5_FLOAT = 1;

const refuse = (message: string): UserError => new UserError('bad-input', message);

/**
 * h5wasm's build for Node needs `process.binding`, which an offline process lacks.
 * Its other build keeps files in memory, so whole files are handed to it and taken from it.
 */
async function loadHdf5(): Promise<{
  File: typeof Hdf5File;
  memory: Awaited<typeof import('h5wasm').ready>['FS'];
}> {
  const { File, ready } = await import('h5wasm');
  const module = await ready;
  module.activate_throwing_error_handler();
  return { File, memory: module.FS };
}

async function readWithin(path: string, limit: number): Promise<Buffer> {
  if ((await stat(path)).size > limit)
    throw refuse(`${path} is larger than the limit of ${limit / 2 ** 20} MB.`);
  return readFile(path);
}

async function readOptions(path: string): Promise<ElmoOptions> {
  const text = iconv.decode(await readWithin(path, MAX_OPTIONS_BYTES), 'utf8');
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refuse(`${path} is not valid JSON. It may have been cut short.`);
  }
  return parseOptions(value, path);
}

async function inspect<Result>(path: string, look: (file: Hdf5File) => Result): Promise<Result> {
  const { File, memory } = await loadHdf5();
  const name = `/${randomUUID()}`;
  const takeOver = { flags: 'w', canOwn: true };
  memory.writeFile(name, await readWithin(path, MAX_WEIGHTS_BYTES), takeOver);
  let file: Hdf5File | undefined;
  try {
    file = new File(name, 'r');
    return look(file);
  } catch (error) {
    if (error instanceof UserError) throw error;
    const isTruncated = String(error).includes('truncated file');
    throw refuse(
      `${path} ${isTruncated ? 'is cut short. Copy it again' : 'is damaged, or is not an HDF5 file'}.`,
    );
  } finally {
    file?.close();
    memory.unlink(name);
  }
}

function readArrays(file: Hdf5File, options: ElmoOptions, path: string, optionsName: string): ElmoArrays {
  const datasets = Object.entries(arrayShapes(options)).map(([name, expected]): [string, Dataset] => {
    const dataset = file.get(name);
    if (!dataset || !('shape' in dataset))
      throw refuse(`${path} lacks "${name}", which ${optionsName} calls for.`);
    const [found, wanted] = [dataset.shape ?? [], expected].map((shape) => shape.join(' × '));
    if (found !== wanted) {
      throw refuse(
        `${path} has "${name}" as ${found || 'a single number'}, but ${optionsName} calls for ${wanted}.`,
      );
    }
    const { type, size, littleEndian } = dataset.metadata;
    if (type !== HDF5_FLOAT || size < 4 || size > 8 || !littleEndian) {
      throw refuse(
        `${path} has "${name}" in a type other than little-endian 32-bit or 64-bit floating point.`,
      );
    }
    return [name, dataset];
  });
  const { filters, n_highway: highways } = options.char_cnn;
  const spare = [`CNN/W_cnn_${filters.length}`, `CNN_high_${highways}`, 'RNN_0/RNN/MultiRNNCell/Cell2'].find(
    (name) => file.get(name),
  );
  if (spare) throw refuse(`${path} holds "${spare}", which ${optionsName} does not describe.`);

  const arrays: ElmoArrays = {};
  for (const [name, dataset] of datasets) {
    const values = dataset.value as Float32Array | Float64Array;
    arrays[name] = values instanceof Float32Array ? values : new Float32Array(values);
    checkFinite(arrays[name], name, path);
  }
  return arrays;
}

/** Of several files, the one whose name starts most like the chosen file's, as published pairs do. */
function closest(paths: string[], chosen: string | null, what: string): string {
  const likeness = (path: string): number => {
    let length = 0;
    while (chosen && length < path.length && path[length] === chosen[length]) length++;
    return length;
  };
  const most = Math.max(...paths.map(likeness));
  const best = paths.filter((path) => likeness(path) === most);
  if (best.length === 1) return best[0];
  const names = best.map((path) => basename(path)).join(', ');
  throw refuse(`${dirname(best[0])} holds several ${what} (${names}). Put one model in a folder of its own.`);
}

async function findWeights(candidates: string[], chosen: string | null, folder: string): Promise<string> {
  const holders: string[] = [];
  let unreadable: unknown;
  for (const path of candidates) {
    try {
      if (await inspect(path, (file) => file.keys().includes('char_embed'))) holders.push(path);
    } catch (error) {
      unreadable ??= error;
    }
  }
  if (holders.length > 0) return closest(holders, chosen, 'files of ELMo weights');
  throw unreadable ?? refuse(`${folder} holds no ELMo weights: an .hdf5 file with "char_embed" in it.`);
}

/** `path` is a folder with a model's options and weights, or either of those two files. */
export async function readElmoFolder(path: string): Promise<Elmo> {
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' ? new UserError('not-found', `${path} does not exist.`) : error;
  });
  const chosen = found.isDirectory() ? null : resolve(path);
  const folder = chosen ? dirname(chosen) : resolve(path);
  const names = (await readdir(folder)).sort();
  const matching = (pattern: RegExp): string[] =>
    names.filter((name) => pattern.test(name)).map((name) => join(folder, name));

  const choseOptions = chosen !== null && /\.json$/i.test(chosen);
  const optionsPaths = choseOptions ? [chosen] : matching(OPTIONS_NAME);
  if (optionsPaths.length === 0) throw refuse(`${folder} holds no options.json, which ELMo's weights need.`);
  const optionsPath = closest(optionsPaths, chosen, 'options files');
  const options = await readOptions(optionsPath);
  const candidates = chosen && !choseOptions ? [chosen] : matching(WEIGHTS_NAME);
  const weightsPath = candidates.length === 1 ? candidates[0] : await findWeights(candidates, chosen, folder);
  const arrays = await inspect(weightsPath, (file) =>
    readArrays(file, options, weightsPath, basename(optionsPath)),
  );
  return new Elmo(options, arrays);
}

async function encodeWeights(elmo: Elmo): Promise<Uint8Array> {
  const { File, memory } = await loadHdf5();
  const fileName = `/${randomUUID()}`;
  const file = new File(fileName, 'w');
  try {
    for (const [path, shape] of Object.entries(arrayShapes(elmo.options))) {
      const groups = path.split('/');
      const name = groups.pop()!;
      const group = groups.reduce<Group>(
        (parent, child) => (parent.get(child) as Group | null) ?? parent.create_group(child),
        file,
      );
      group.create_dataset({ name, data: elmo.arrays[path], shape });
    }
    file.close();
    return memory.readFile(fileName);
  } finally {
    memory.unlink(fileName);
  }
}

/** The two files of an ELMo's folder. */
export async function elmoFiles(elmo: Elmo): Promise<{ name: string; content: string | Uint8Array }[]> {
  // AllenNLP insists on the count that includes its padding character.
  const options = { ...elmo.options, char_cnn: { ...elmo.options.char_cnn, n_characters: 262 } };
  return [
    { name: 'options.json', content: `${JSON.stringify(options, null, 2)}\n` },
    { name: 'weights.hdf5', content: await encodeWeights(elmo) },
  ];
}
