import { mkdtempDisposableSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { filesWithMarker } from '../../../electron/self-test/marker.ts';
import { MARKER, NOTE_COUNT } from '../../../electron/self-test/notes.ts';

/** The run passed, used no network, and put note text only in the notes that it invents and in its export. */
export function expectCleanSelfTest({ home, temporary }, run, device) {
  expect(run.stdout, run.stderr).toMatch(/^(ok .*\n)+The self-test passed.\n$/);
  expect(run.stdout).toContain(`on ${device}`);
  expect([run.status, run.breaches]).toEqual([0, []]);

  const others = run.markedFiles.filter((path) => !/\/notes\/note-\d+\.txt$/.test(path));
  expect(run.markedFiles.length - others.length).toBe(NOTE_COUNT);
  expect(others.filter((path) => !path.includes('entities.csv'))).toEqual([]);
  expect([...filesWithMarker(home), ...filesWithMarker(temporary)]).toEqual([]);
  expect(run.stdout + run.stderr).not.toContain(MARKER);
  expect(readdirSync(temporary).filter((name) => name.startsWith('chartmark'))).toEqual([]);
}

/** `chartmark` is the path of the command. */
export async function expectToTag(workstation, chartmark) {
  using notes = mkdtempDisposableSync(join(workstation.home, 'my notes '));
  writeFileSync(join(notes.path, 'note.txt'), `She was given aspirin for chest pain on the ${MARKER} ward.`);
  const run = await workstation.run([chartmark, 'tag', basename(notes.path), '--format', 'csv']);
  expect(run.stdout, run.stderr).toMatch(/,aspirin,treatment,/);
  expect([run.status, run.breaches, run.markedFiles]).toEqual([0, [], []]);
}
