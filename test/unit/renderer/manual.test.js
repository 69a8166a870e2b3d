import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { walkTokens } from 'marked';
import { describe, expect, it } from 'vitest';
import { readPage, topicOf } from '../../../renderer/help/markdown.ts';
import { pages } from '../../../renderer/help/pages.ts';
import { search, splitAtMatches } from '../../../renderer/help/search.ts';
import { GUIDE, guideSections } from '../../../renderer/help/topics.ts';
import { projectRoot } from '../../support/shared.js';

const sectionsIn = (file) => readPage(file, readFileSync(join(projectRoot, file), 'utf8')).sections;
const anchorsIn = (file) => sectionsIn(file).map(({ anchor }) => anchor);

/** Without the addresses on the web. */
function linksIn(sections, types) {
  const hrefs = [];
  walkTokens(
    sections.flatMap(({ heading, body }) => [...heading, ...body]),
    ({ type, href }) => {
      if (types.includes(type) && !/^[a-z]+:/.test(href)) hrefs.push(href);
    },
  );
  return hrefs;
}

describe('the docs', () => {
  const files = globSync(['*.md', 'docs/**/*.md', 'training-data/*.md'], { cwd: projectRoot });

  it.each(files)('have no broken link in %s', (file) => {
    const broken = linksIn(sectionsIn(file), ['link', 'image']).filter((href) => {
      const [path, anchor] = href.split('#');
      const target = path ? join(dirname(file), path) : file;
      return !existsSync(join(projectRoot, target)) || (anchor && !anchorsIn(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  it('keep the pages for contributors out of Help, and lead from Help only to its own pages', () => {
    const names = pages.map(({ name }) => name);
    expect(names).toContain(GUIDE);
    expect(names.filter((name) => /architecture|development/.test(name))).toEqual([]);
    const leaving = pages.flatMap(({ name, sections }) =>
      linksIn(sections, ['link']).filter((href) => !names.includes(topicOf(href, name)?.page)),
    );
    expect(leaving).toEqual([]);
  });

  it('have a section for each screen', () => {
    expect(anchorsIn(`docs/${GUIDE}.md`)).toEqual(expect.arrayContaining(Object.values(guideSections)));
  });
});

describe('searching Help', () => {
  const titles = (query) => search(pages, query).map(({ section }) => section.title);

  it.each([
    'forgot password',
    'Password forgotten',
    'lost passphrase',
    'I’ve lost my password!',
    "I can't remember the passcode",
    'forgetting passwords',
    'reset password forgot',
    'forgot passw',
  ])('puts the way back in first for "%s"', (query) => {
    expect(titles(query)[0]).toBe('If you forget the passphrase');
  });

  it.each([
    ['How do I change my password?', 'Changing the passphrase or the recovery key'],
    ['erasing patients', 'Delete a patient, a record or a corpus'],
    ['shortcuts', 'Keyboard'],
    ['uninstall', 'Upgrade and remove'],
    ['dark mode', 'Settings'],
    ['OCR', 'Scans'],
    ['faxes', 'Scans'],
    ['ontology', 'Vocabularies'],
    ['phenotype', 'Cohorts'],
    ['laboratory values', 'Values'],
    ['chart abstraction', 'Chart review'],
    ['corrupted backup', 'Backups and checks'],
    ['--new-recovery-key', 'Changing the passphrase or the recovery key'],
  ])('answers "%s" near the top', (query, title) => {
    expect(titles(query).slice(0, 3)).toContain(title);
  });

  it('marks the words that it found, in whatever form', () => {
    const pieces = splitAtMatches('A lost passphrase, or a copy', 'forgotten passwords copies');
    expect(pieces.filter((_, at) => at % 2)).toEqual(['lost', 'passphrase', 'copy']);
  });

  it('takes punctuation for no pattern', () => {
    expect(['(', '[a-', '\\', '*'].map((query) => search([readPage('p', '# Dose')], query))).toEqual([
      [],
      [],
      [],
      [],
    ]);
  });
});

describe('a page of the manual', () => {
  const page = readPage(
    'doses',
    '# Doses\n\nA **backup** is [kept](x.md).\n\n## `--shard`, and more?\n\n| Key | Does |\n|-|-|\n| F1 | Opens (help) |\n\n## Backup\n\n- Daily\n\n## Backup\n',
  );
  const found = (query) => search([page], query).map(({ section }) => section.anchor);

  it('gives headings the anchors that GitHub does', () => {
    expect(page.sections.map(({ anchor }) => anchor)).toEqual([
      'doses',
      '--shard-and-more',
      'backup',
      'backup-1',
    ]);
  });

  it('follows only links to its own kind', () => {
    const hrefs = ['#backup', 'facts.md', 'facts.md#cues', 'https://example.org/a.md', '../README.md'];
    expect(hrefs.map((href) => topicOf(href, 'doses'))).toEqual([
      { page: 'doses', anchor: 'backup' },
      { page: 'facts', anchor: undefined },
      { page: 'facts', anchor: 'cues' },
      null,
      null,
    ]);
  });

  it('is searched by the starts of words, in tables and lists too, headings first', () => {
    expect(['BACK', 'ackup', 'f1 (help', 'backup daily', ' '].map(found)).toEqual([
      ['backup', 'backup-1', 'doses'],
      [],
      ['--shard-and-more'],
      ['backup'],
      [],
    ]);
    expect(splitAtMatches('Back up, feedback', 'back')).toEqual(['', 'Back', ' up, feedback']);
  });
});
