import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { walkTokens } from 'marked';
import { describe, expect, it } from 'vitest';
import { readPage, topicOf } from '../../../renderer/help/markdown.ts';
import { search, splitAtMatches } from '../../../renderer/help/search.ts';
import { GUIDE, guideSections } from '../../../renderer/help/topics.ts';
import { projectRoot } from '../../support/shared.js';

const sectionsIn = (file) => readPage(file, readFileSync(join(projectRoot, file), 'utf8')).sections;
const anchorsIn = (file) => sectionsIn(file).map(({ anchor }) => anchor);

describe('the docs', () => {
  const docs = readdirSync(join(projectRoot, 'docs')).filter((name) => name.endsWith('.md'));

  it.each(['README.md', ...docs.map((name) => `docs/${name}`)])('have no broken link in %s', (file) => {
    const broken = [];
    const tokens = sectionsIn(file).flatMap(({ heading, body }) => [...heading, ...body]);
    walkTokens(tokens, ({ type, href }) => {
      if ((type !== 'link' && type !== 'image') || /^[a-z]+:/.test(href)) return;
      const [path, anchor] = href.split('#');
      const target = path ? join(dirname(file), path) : file;
      if (!existsSync(join(projectRoot, target)) || (anchor && !anchorsIn(target).includes(anchor)))
        broken.push(href);
    });
    expect(broken).toEqual([]);
  });

  it('have a section for each screen', () => {
    expect(anchorsIn(`docs/${GUIDE}.md`)).toEqual(expect.arrayContaining(Object.values(guideSections)));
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
