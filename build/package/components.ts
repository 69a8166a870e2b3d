// Everything in a package that others made.
import { existsSync, globSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root } from '../setup/step.ts';
import { BUNDLED_PACKAGES } from '../setup/window.ts';
import type { Edition } from './edition.ts';
import { enginePackages, lockedPackages } from './engine-packages.ts';
import { CONDA_PREFIX, condaLibraries } from './native-libraries.ts';

export interface Component {
  name: string;
  version: string;
  /** Its package URL, which is what scanners look up. */
  purl: string;
  /** As its maker states it, which is not always in SPDX's terms. */
  licence: string | undefined;
  licenceFiles: string[];
  /** Of the archive that it was installed from. */
  hash?: { alg: 'SHA-256' | 'SHA-512'; content: string };
}

const readJson = <Value>(path: string): Value => JSON.parse(readFileSync(path, 'utf8'));

function licenceFilesIn(folder: string): string[] {
  const named = (pattern: RegExp): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && pattern.test(entry.name))
      .map(({ name }) => join(folder, name));
  const files = named(/licen[cs]e|copying|^notice/i);
  // Older packages keep the text in their README, and libvips lists its parts' licences there.
  const hasTerms = (file: string): boolean =>
    /Permission is hereby granted|^## Licensing$/m.test(readFileSync(file, 'utf8'));
  return files.length > 0 ? files : named(/^readme/i).filter(hasTerms);
}

function npmComponents(): Component[] {
  const locked = lockedPackages();
  const nameOf = (path: string): string => path.split('node_modules/').at(-1)!;
  const inWindow = ['main', 'preload', 'renderer']
    .flatMap((bundle) =>
      readJson<Pick<Component, 'name' | 'version'>[]>(join(root, 'dist', bundle, BUNDLED_PACKAGES)),
    )
    .map(({ name, version }) =>
      Object.keys(locked).find((path) => nameOf(path) === name && locked[path].version === version)!,
    );

  return [...enginePackages(), ...inWindow].map((path) => {
    const { version, license, integrity } = locked[path];
    const sha512 = integrity?.match(/^sha512-(.*)/)?.[1];
    return {
      name: nameOf(path),
      version,
      purl: `pkg:npm/${nameOf(path).replace('@', '%40')}@${version}`,
      licence: license,
      licenceFiles: licenceFilesIn(join(root, path)),
      hash: sha512 ? { alg: 'SHA-512', content: Buffer.from(sha512, 'base64').toString('hex') } : undefined,
    };
  });
}

type CondaRecord = Record<
  'name' | 'version' | 'build' | 'subdir' | 'license' | 'sha256' | 'extracted_package_dir',
  string
> & { files: string[] };

function condaComponents(): Component[] {
  const carried = new Set(condaLibraries().map((name) => `lib/${name}`));
  return globSync(`${CONDA_PREFIX}/conda-meta/*.json`, { cwd: root })
    .map((path) => readJson<CondaRecord>(join(root, path)))
    .filter(({ files }) => files.some((file) => carried.has(file)))
    .map(({ name, version, build, subdir, license, sha256, extracted_package_dir: cached, files }) => ({
      name,
      version,
      purl: `pkg:conda/${name}@${version}?build=${build}&channel=conda-forge&subdir=${subdir}`,
      licence: license,
      // micromamba leaves most licences in its cache, and does not install them.
      licenceFiles: [
        ...globSync('info/licenses/**', { cwd: cached }).map((file) => join(cached, file)),
        ...files
          .filter((file) => file.startsWith('THIRD_PARTY'))
          .map((file) => join(root, CONDA_PREFIX, file)),
      ].filter((file) => statSync(file).isFile()),
      hash: { alg: 'SHA-256', content: sha256 },
    }));
}

function program(name: string, version: string, licence: string, licenceFiles: string[]): Component {
  return { name, version, purl: `pkg:generic/${name}@${version}`, licence, licenceFiles };
}

/** Where there is no conda-forge build, tfjs-node's installer fetches the library into its own folder. */
function downloadedTensorFlow(): Component[] {
  const tfjsNode = join(root, 'node_modules/@tensorflow/tfjs-node');
  if (!existsSync(join(tfjsNode, 'deps/lib'))) return [];
  const { LIBTENSORFLOW_VERSION } = createRequire(import.meta.url)(
    join(tfjsNode, 'scripts/deps-constants.js'),
  );
  return [
    program('libtensorflow', LIBTENSORFLOW_VERSION, 'Apache-2.0', licenceFilesIn(join(tfjsNode, 'deps'))),
  ];
}

export function componentsOf({ electron }: Edition): Component[] {
  const nodeLicence = globSync(`node_modules/node/node_modules/node-*-${process.arch}/LICENSE`, {
    cwd: root,
  });
  const electronLicence = licenceFilesIn(electron.folder).filter((file) => !file.endsWith('.html'));
  const all = [
    program(
      'node',
      process.versions.node,
      'MIT',
      nodeLicence.map((file) => join(root, file)),
    ),
    {
      ...program('electron', electron.version, 'MIT', electronLicence),
      purl: `pkg:npm/electron@${electron.version}`,
    },
    ...condaComponents(),
    ...downloadedTensorFlow(),
    ...npmComponents(),
  ];
  return [...new Map(all.map((component) => [component.purl, component])).values()];
}
