import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { checkEncoding, findSources } from '../../../electron/engine/formats/read.ts';
import { documentsOf, folderWith, readAll, readFiles } from './support.js';

const skippedOf = (items) =>
  Object.fromEntries(
    items.filter(({ kind }) => kind === 'skipped').map(({ path, reason }) => [basename(path), reason]),
  );

describe('finding files', () => {
  it('walks folders, names notes by their path and passes over litter', () => {
    const names = [
      'b/c/Note.TXT',
      'a.md',
      'plain',
      'visit.001',
      '.DS_Store',
      'b/Thumbs.db',
      'b/._x.txt',
      '.git/HEAD',
      'annotation.conf',
    ];
    const folder = folderWith(Object.fromEntries(names.map((name) => [name, 'Well.'])));
    expect(findSources([folder, join(folder, 'b')], {}).map(({ id }) => id)).toEqual([
      'a',
      'b/c/Note',
      'plain',
      'visit.001',
    ]);
  });

  it('pairs text and annotations whichever is named, in any letter case', () => {
    const folder = folderWith({ 'A.TXT': '', 'a.ann': '' });
    const [path, annotationPath] = [join(folder, 'A.TXT'), join(folder, 'a.ann')];
    for (const paths of [[folder], [path], [annotationPath], [path, annotationPath]]) {
      expect(findSources(paths, {})).toEqual([{ path, annotationPath, id: 'A' }]);
    }
  });

  it('refuses a path that is not there', () => {
    expect(() => findSources([join(folderWith({}), 'gone')], {})).toThrow(
      expect.objectContaining({ code: 'not-found' }),
    );
  });

  it.skipIf(process.platform === 'win32')('survives loops, broken links and pipes', async () => {
    const folder = join(folderWith({ 'in/real/a.txt': 'Well.', 'outside.txt': 'Other.' }), 'in');
    symlinkSync(folder, join(folder, 'real/loop'));
    symlinkSync('real', join(folder, 'alias'));
    symlinkSync('..', join(folder, 'up'));
    symlinkSync('gone', join(folder, 'broken.txt'));
    execFileSync('mkfifo', [join(folder, 'pipe')]);
    const items = await readAll(folder);
    expect(documentsOf(items).map(({ id }) => id)).toEqual(['real/a']);
    expect(skippedOf(items)).toEqual({
      'broken.txt': expect.stringContaining('link'),
      pipe: 'It is not an ordinary file.',
      up: expect.stringContaining('folder above'),
    });
  });

  it.skipIf(!process.getuid?.())('does not import a note without its unreadable annotations', async () => {
    const folder = folderWith({ 'a.txt': 'Well.', 'a.ann': '' });
    chmodSync(join(folder, 'a.ann'), 0);
    expect(skippedOf(await readAll(folder))['a.txt']).toMatch(/\.ann.*permission/);
  });
});

describe('plain text', () => {
  it.each([
    '',
    'NA\n',
    '\n',
    'é',
    'The patient is in the café and the\n',
    'One.\r\nTwo.\r\n',
    '[Draft] Group O\nType O\n',
    'Well.\0\0\0\0',
  ])('reads the UTF-8 note %j as it is', async (text) => {
    const item = await readFiles({ 'a.txt': text });
    expect(item).toMatchObject({ format: 'text', encoding: 'UTF-8' });
    expect(documentsOf([item])).toEqual([{ id: 'a', text, spans: null }]);
  });

  it.each(['windows-1252', 'utf16le', 'utf16be', 'utf8'])('detects %s', async (encoding) => {
    const text = 'The patient’s temperature was 38 °C in the morning.';
    const item = await readFiles({ 'a.txt': iconv.encode(text, encoding, { addBOM: true }) });
    expect(item.documents[0].document.text).toBe(text);
  });

  it('uses a chosen encoding, and says when it does not fit', async () => {
    const files = { 'a.txt': iconv.encode('50 µg', 'cp437') };
    expect((await readFiles(files, { encoding: 'cp437' })).documents[0].document.text).toBe('50 µg');
    expect((await readFiles(files, { encoding: 'utf-8' })).lines[0].reason).toContain(
      'unreadable characters',
    );
    expect(() => checkEncoding('klingon')).toThrow(expect.objectContaining({ code: 'usage' }));
  });

  it.each([
    ['a.DOCX', 'x', 'damaged'],
    ['a.odt', 'x', 'word processor'],
    ['a.csv', 'id,text\n', 'no rows'],
    ['a.conll', 'id\ttext\n1\tWell.\n', 'not CoNLL'],
    ['a.dat', Buffer.from(Array.from({ length: 256 }, (_, i) => i)), 'binary'],
    ['a.txt', Buffer.from('No pain.', 'utf16le'), 'UTF-16'],
    ['a.txt', Buffer.from('NA', 'utf16le'), 'UTF-16'],
  ])('skips %s and says why (%#)', async (name, content, reason) => {
    expect(await readFiles({ [name]: content })).toMatchObject({
      kind: 'skipped',
      reason: expect.stringContaining(reason),
    });
  });

  it('refuses a note of over 20 MB', async () => {
    const folder = folderWith({ 'a.txt': 'Well. '.repeat(3000) });
    truncateSync(join(folder, 'a.txt'), 20_000_001);
    expect(skippedOf(await readAll(folder))['a.txt']).toContain('20 MB');
  });
});
