import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findSources, readSource } from '../../../electron/engine/formats/read.ts';
import { spanText } from '../../../electron/engine/text/document.ts';
import { scratchFolder } from '../../support/shared.js';

export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export async function readAll(path, options = {}) {
  const items = [];
  for (const source of findSources([path], options))
    items.push(...(await Array.fromAsync(readSource(source, options))));
  return items;
}

/** The first item read from these files. */
export const readFiles = async (files, options) => (await readAll(folderWith(files), options))[0];

export const documentsOf = (items) =>
  items
    .flatMap((item) => item.documents ?? [])
    .filter(({ origin }) => !origin.sent?.isNotice)
    .map(({ document }) => document);

export const mentionsOf = (item) =>
  documentsOf([item]).flatMap(({ text, spans }) =>
    spans.map((span) => `${span.label}:${spanText(text, span)}`),
  );
