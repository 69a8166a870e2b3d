// `npm run dist`: this system's installers under release/, with their checksums and notices.
import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { prepareEdition, runBuilder } from './package/build-app.ts';
import { stemOf } from './package/edition.ts';
import { writeLinuxArchives } from './package/linux-archives.ts';
import { hasNativeTensorFlow } from './package/native-libraries.ts';
import { BILL_FILE, LICENCES_FILE } from './package/notices.ts';
import { electronBinary } from './setup/electron.ts';
import { runIfStale } from './setup/step.ts';

async function sha256(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}

await runIfStale(electronBinary);
const edition = await prepareEdition();
if (!hasNativeTensorFlow())
  console.error('Warning: this package has no native TensorFlow, and will train slowly.');

// electron-builder's Linux targets download their tools, and would put the window where the command belongs.
const onLinux = process.platform === 'linux';
await runBuilder(edition, { dir: onLinux });
if (onLinux) writeLinuxArchives(edition);

const installers = readdirSync(edition.output).filter((name) => name.startsWith(stemOf(edition)));
const released = [...installers, BILL_FILE, LICENCES_FILE];
const lines = await Promise.all(
  released.map(async (name) => `${await sha256(join(edition.output, name))}  ${name}\n`),
);
writeFileSync(join(edition.output, 'SHA256SUMS'), lines.join(''));
for (const name of [...released, 'SHA256SUMS']) console.log(join(edition.output, name));
