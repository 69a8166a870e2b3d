// What `npm run dist` makes on Linux, unpacked as on a workstation.
import { execFile } from 'node:child_process';
import { existsSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { beforeAll, expect, it } from 'vitest';
import { prepareEdition } from '../../build/package/build-app.ts';
import { currentRulebook, stemOf, WINDOW_PROGRAM } from '../../build/package/edition.ts';
import { CONDA_PREFIX, hasNativeTensorFlow } from '../../build/package/native-libraries.ts';
import { BILL_FILE, LICENCES_FILE } from '../../build/package/notices.ts';
import { buildRelease, CHECKSUMS_FILE } from '../../build/package/release.ts';
import { describeInElectron } from '../e2e/support/window.js';
import { projectRoot, scratchFolder } from '../support/shared.js';
import { expectCleanSelfTest, expectToTag } from './support/expectations.js';
import { describeTraced, workstationWith } from './support/workstation.js';

const edition = currentRulebook();
const stem = stemOf(edition);
const unpacked = scratchFolder();
const folder = join(unpacked, edition.name);
const output = async (program, ...words) =>
  (await promisify(execFile)(program, words, { cwd: edition.output, maxBuffer: 2 ** 26 })).stdout;
const resource = (name) => readFileSync(join(folder, 'resources', name), 'utf8');
const device = hasNativeTensorFlow() ? 'native TensorFlow' : 'WebAssembly';

describeInElectron('the package', () =>
  describeTraced('on Linux', () => {
    beforeAll(async () => {
      await buildRelease(await prepareEdition());
      await output('tar', '-xzf', `${stem}.tar.gz`, '-C', unpacked);
    });

    it('does the main job in its window, silently, and leaves no note text behind', async () => {
      const workstation = workstationWith(folder);
      const run = await workstation.run([join(workstation.installed, WINDOW_PROGRAM), '--self-test']);
      expectCleanSelfTest(workstation, run, device);
      expect(run.stdout).toMatch(/Window: .*Protections: /s);
      // The trace did follow the engine and its four jobs, and the search did cover the browser's profile.
      expect(run.programs.filter((path) => basename(path) === 'node').length).toBeGreaterThanOrEqual(5);
      expect(existsSync(join(workstation.home, '.config', edition.productName))).toBe(true);
    });

    it('does it from the command line too, through a link, whatever NODE_OPTIONS says', async () => {
      const workstation = workstationWith(folder);
      mkdirSync(join(workstation.home, 'bin'));
      symlinkSync(join(workstation.installed, 'chartmark'), join(workstation.home, 'bin/chartmark'));
      const run = await workstation.run(['chartmark', 'self-test'], { NODE_OPTIONS: '--allow-net' });
      expectCleanSelfTest(workstation, run, device);
    });

    it('tags a note with the built-in model', async () => {
      const workstation = workstationWith(folder);
      await expectToTag(workstation, join(workstation.installed, 'chartmark'));
    });

    it('has its fuses set', async () => {
      const wire = await getCurrentFuseWire(join(folder, WINDOW_PROGRAM));
      const isOn = (name) => ({ 48: false, 49: true })[wire[FuseV1Options[name]]];
      const wanted = {
        RunAsNode: false,
        EnableNodeOptionsEnvironmentVariable: false,
        EnableNodeCliInspectArguments: false,
        EnableEmbeddedAsarIntegrityValidation: true,
        OnlyLoadAppFromAsar: true,
        GrantFileProtocolExtraPrivileges: edition.isTestBuild ? undefined : false,
      };
      expect(Object.fromEntries(Object.keys(wanted).map((name) => [name, isOn(name)]))).toEqual(wanted);
    });

    it('refuses to start with remote debugging, before any port is open', async () => {
      const workstation = workstationWith(folder);
      const run = await workstation.run([
        join(workstation.installed, WINDOW_PROGRAM),
        '--remote-debugging-port=0',
      ]);
      expect([run.status, run.breaches]).toEqual([1, []]);
      expect(run.stderr).toContain('does not run with remote debugging');
    });

    it('lists all that it carries, with the licences', () => {
      const listed = JSON.parse(resource(BILL_FILE)).components.map(
        ({ name, version }) => `${name} ${version}`,
      );
      const carried = globSync('**/node_modules/{[!@]*,@*/*}/package.json', {
        cwd: join(folder, 'resources/engine'),
      })
        .map((path) => JSON.parse(resource(join('engine', path))))
        .map(({ name, version }) => `${name} ${version}`);
      expect(carried.length).toBeGreaterThan(100);
      const programs = [`node ${process.versions.node}`, `electron ${edition.electron.version}`];
      expect(listed).toEqual(
        expect.arrayContaining([...carried, ...programs, expect.stringMatching(/^svelte /)]),
      );
      expect(listed.some((entry) => entry.startsWith('libtensorflow '))).toBe(hasNativeTensorFlow());
      expect(listed.some((entry) => entry.startsWith('openssl '))).toBe(
        existsSync(join(folder, 'resources/engine', CONDA_PREFIX)),
      );
      const licences = resource(LICENCES_FILE);
      expect(listed.filter((entry) => !licences.includes(`=\n${entry}`))).toEqual([]);
    });

    it('comes with a checksum of each file', async () => {
      const checked = (await output('sha256sum', '--check', CHECKSUMS_FILE)).trim().split('\n');
      const endings = ['.deb', '.tar.gz', `-${BILL_FILE}`, `-${LICENCES_FILE}`];
      expect(checked.sort()).toEqual(endings.map((ending) => `${stem}${ending}: OK`).sort());
    });

    it('has a .deb with the command, a menu entry and the sandbox’s helper, that only root can change', async () => {
      expect(await output('dpkg-deb', '--field', `${stem}.deb`, 'Package')).toBe(`${edition.name}\n`);
      const listing = await output('dpkg-deb', '--contents', `${stem}.deb`);
      expect(listing).toContain(`./usr/bin/chartmark -> /opt/${edition.name}/resources/bin/chartmark\n`);
      expect(listing).toContain(`./usr/share/applications/${edition.name}.desktop\n`);
      expect(listing).toMatch(/^-rwsr-xr-x .*\/chrome-sandbox$/m);
      const isPlain = (line) => /^(l\w+|[-d]rw[-xs]r-[-x]r-[-x]) root\/root /.test(line);
      expect(
        listing
          .trim()
          .split('\n')
          .filter((line) => !isPlain(line)),
      ).toEqual([]);
    });

    it('has the manual, and says in its name whether it is a test build', () => {
      expect(resource('manual/docs/user-guide.md')).toBe(
        readFileSync(join(projectRoot, 'docs/user-guide.md'), 'utf8'),
      );
      const isCurrent = existsSync(join(projectRoot, 'node_modules/electron/path.txt'));
      expect([
        stem.includes('test-build'),
        resource(LICENCES_FILE).startsWith('Chartmark Test Build'),
      ]).toEqual([!isCurrent, !isCurrent]);
    });
  }),
);
