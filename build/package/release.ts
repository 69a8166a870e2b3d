import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { root, runIfStale } from '../setup/step.ts';
import { windowBundles } from '../setup/window.ts';
import { runBuilder } from './build-app.ts';
import { stemOf, type Edition } from './edition.ts';
import { writeLinuxArchives } from './linux-archives.ts';
import { hasNativeTensorFlow } from './native-libraries.ts';

export const CHECKSUMS_FILE = 'SHA256SUMS';

const filesOf = (edition: Edition): string[] =>
  readdirSync(edition.output).filter((name) => name.startsWith(stemOf(edition)));

async function writeChecksums(edition: Edition): Promise<void> {
  const lines = filesOf(edition).map(async (name) => {
    const hash = createHash('sha256');
    await pipeline(createReadStream(join(edition.output, name)), hash);
    return `${hash.digest('hex')}  ${name}\n`;
  });
  writeFileSync(join(edition.output, CHECKSUMS_FILE), (await Promise.all(lines)).join(''));
}

/** The files to release. They are made again only after a change, so those that were tested are those released. */
export async function buildRelease(edition: Edition): Promise<string[]> {
  if (!hasNativeTensorFlow())
    console.error('Warning: this package has no native TensorFlow, and will train slowly.');
  await runIfStale({
    doing: 'the installers',
    inputs: [
      '{build/package,electron,resources}/**',
      '{electron-builder.yml,package.json,README.md,LICENSE}',
      'dist/kernels/*.wasm',
      windowBundles.stamp,
      'node_modules/@tensorflow/tfjs-node/lib/*/*.node',
    ],
    stamp: relative(root, join(edition.output, '.built-from')),
    async run() {
      // electron-builder's Linux targets download their tools, and would put the window where the command belongs.
      const onLinux = process.platform === 'linux';
      await runBuilder(edition, { dir: onLinux });
      if (onLinux) writeLinuxArchives(edition);
      await writeChecksums(edition);
    },
  });
  return [...filesOf(edition), CHECKSUMS_FILE].map((name) => join(edition.output, name));
}
