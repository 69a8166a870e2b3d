import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readWindowFile } from '../../../electron/main/window-files.ts';
import { scratchFolder } from '../../support/shared.js';

describe('the window’s files', () => {
  const outside = scratchFolder();
  const bundle = join(outside, 'renderer');
  mkdirSync(bundle);
  writeFileSync(join(bundle, 'index.html'), 'the page');
  writeFileSync(join(outside, 'other.html'), 'not the page');

  it('serves the bundle under a policy that allows no connection', async () => {
    const { status, headers, body } = await readWindowFile(bundle, 'chartmark://app/index.html');
    expect([status, String(body)]).toEqual([200, 'the page']);
    expect(headers['Content-Security-Policy']).toMatch(/^default-src 'none';.* connect-src 'none';/);
  });

  it.each(['../other.html', '%2e%2e/other.html', '..%2fother.html', '..\\other.html', 'missing.js', ''])(
    'has nothing at "%s"',
    async (path) => {
      const { status, body } = await readWindowFile(bundle, `chartmark://app/${path}`);
      expect([status, body.length]).toEqual([404, 0]);
    },
  );
});
