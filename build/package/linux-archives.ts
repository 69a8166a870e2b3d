// The .tar.gz and the .deb, made from the app's folder by the system's own tar and dpkg-deb.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  mkdtempDisposableSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { root } from '../setup/step.ts';
import { stemOf, WINDOW_PROGRAM, type Edition } from './edition.ts';

function run(program: string, ...programArguments: string[]): string {
  return execFileSync(program, programArguments, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  }).trim();
}

/** A file of `deb/`, with each `@word@` filled in. */
function filledIn(template: string, words: Record<string, string>): string {
  const text = readFileSync(join(import.meta.dirname, 'deb', template), 'utf8');
  return text.replace(/@(\w+)@/g, (_match, word: string) => words[word]);
}

/** Lays out, around /opt/NAME, the rest of what the .deb installs. */
function addSystemFiles({ name, productName, isTestBuild }: Edition, tree: string): void {
  function place(path: string): string {
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    return join(tree, path);
  }
  const words = {
    name,
    productName,
    version: manifest.version,
    description: manifest.description.replace(/\.$/, ''),
    maintainer: manifest.author,
    warning: isTestBuild ? 'TEST BUILD on an outdated Electron: not for patient data. ' : '',
    architecture: run('dpkg', '--print-architecture'),
    kilobytes: run('du', '-sk', tree).split('\t')[0],
    window: `/opt/${name}/${WINDOW_PROGRAM}`,
  };
  for (const [template, path, mode] of [
    ['control', 'DEBIAN/control', 0o644],
    ['postinst', 'DEBIAN/postinst', 0o755],
    ['postrm', 'DEBIAN/postrm', 0o755],
    ['desktop-entry', `usr/share/applications/${name}.desktop`, 0o644],
    ['apparmor-profile', `opt/${name}/resources/apparmor-profile`, 0o644],
  ] as const) {
    writeFileSync(place(path), filledIn(template, words), { mode });
  }
  copyFileSync(
    join(root, 'resources/icons/icon.png'),
    place(`usr/share/icons/hicolor/512x512/apps/${name}.png`),
  );
  copyFileSync(
    join(root, 'resources/icons/icon.svg'),
    place(`usr/share/icons/hicolor/scalable/apps/${name}.svg`),
  );
  copyFileSync(join(root, 'LICENSE'), place(`usr/share/doc/${name}/copyright`));
  symlinkSync(`/opt/${name}/resources/manual`, place(`usr/share/doc/${name}/manual`));
  symlinkSync(`/opt/${name}/resources/bin/chartmark`, place('usr/bin/chartmark'));
}

export function writeLinuxArchives(edition: Edition): void {
  const stem = join(edition.output, stemOf(edition));
  using tree = mkdtempDisposableSync(join(edition.output, 'staging-'));
  const app = join(tree.path, 'opt', edition.name);
  // A true copy, because its modes are about to change and the folder shares its files with the checkout.
  mkdirSync(dirname(app));
  run('cp', '-R', '--no-dereference', edition.linuxFolder, app);
  const makeReadable = (): string => run('chmod', '-R', 'u=rwX,go=rX,a-s', tree.path);

  console.error('Compressing the .tar.gz.');
  makeReadable();
  run(
    'tar',
    '-czf',
    `${stem}.tar.gz`,
    '--owner=0',
    '--group=0',
    '--numeric-owner',
    '--sort=name',
    '-C',
    dirname(app),
    edition.name,
  );

  console.error('Compressing the .deb.');
  addSystemFiles(edition, tree.path);
  makeReadable();
  // Chromium's sandbox falls back on this helper where user namespaces are off, and then it must run as root.
  chmodSync(join(app, 'chrome-sandbox'), 0o4755);
  run('dpkg-deb', '--build', '--root-owner-group', '-Zzstd', '-z9', tree.path, `${stem}.deb`);
}
