// Stretching a passphrase takes half a second, and tests open the same workspace many times. Where REMEMBERED_KEYS
// names a folder, a test and its processes keep each true result there, and work it out only once.
import crypto from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';

const { scryptSync } = crypto;

crypto.scryptSync = (...inputs) => {
  const folder = process.env.REMEMBERED_KEYS;
  if (!folder) return scryptSync(...inputs);
  const file = join(folder, crypto.hash('sha256', JSON.stringify(inputs)));
  if (!existsSync(file)) {
    const draft = `${file}.${crypto.randomUUID()}`;
    writeFileSync(draft, scryptSync(...inputs));
    renameSync(draft, file);
  }
  return readFileSync(file);
};
syncBuiltinESMExports();
