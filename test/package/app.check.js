// The Linux package, as it is on a workstation. `npm run dist` only compresses this folder.
import { execFile } from 'node:child_process';
import {
  existsSync,
  globSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { beforeAll, expect, it } from 'vitest';
import { currentEdition, stemOf, WINDOW_PROGRAM } from '../../build/package/edition.ts';
import { CONDA_PREFIX, hasNativeTensorFlow } from '../../build/package/native-libraries.ts';
import { BILL_FILE, LICENCES_FILE } from '../../build/package/notices.ts';
import { filesWithMarker } from '../../electron/self-test/marker.ts';
import { MARKER } from '../../electron/self-test/notes.ts';
import { describeInElectron } from '../e2e/support/window.js';
import { projectRoot } from '../support/shared.js';
import { describeTraced, workstationWith } from './support/workstation.js';

const edition = currentEdition();
const folder = edition.linuxFolder;
const resource = (name) => readFileSync(join(folder, 'resources', name), 'utf8');
const trained = `on ${hasNativeTensorFlow() ? 'native TensorFlow' : 'WebAssembly'}`;

function expectNoTraces({ home, temporary }, { breaches, stdout, stderr }) {
  expect(breaches).toEqual([]);
  expect([...filesWithMarker(home), ...filesWithMarker(temporary)]).toEqual([]);
  expect(stdout + stderr).not.toContain(MARKER);
  expect(readdirSync(temporary).filter((name) => name.startsWith('chartmark'))).toEqual([]);
}

describeInElectron('the package', () =>
  describeTraced('on Linux', () => {
    beforeAll(() => promisify(execFile)(process.execPath, [join(projectRoot, 'build/pack.ts')]));

    it('does the main job in its window, silently, and leaves no note text behind', async () => {
      const workstation = workstationWith(folder);
      const run = await workstation.run([join(workstation.installed, WINDOW_PROGRAM), '--self-test']);
      expect(run.stdout, run.stderr).toMatch(/^(ok .*\n){9}The self-test passed.\n$/);
      expect([run.status, run.stdout.includes(trained)]).toEqual([0, true]);
      // The trace did follow the engine and its four jobs, and the search did cover the browser's profile.
      expect(run.programs.filter((path) => basename(path) === 'node').length).toBeGreaterThanOrEqual(5);
      expect(existsSync(join(workstation.home, '.config', edition.productName))).toBe(true);
      expectNoTraces(workstation, run);
    });

    it('does it from the command line too, through a link, whatever NODE_OPTIONS says', async () => {
      const workstation = workstationWith(folder);
      mkdirSync(join(workstation.home, 'bin'));
      symlinkSync(join(workstation.installed, 'chartmark'), join(workstation.home, 'bin/chartmark'));
      const run = await workstation.run(['chartmark', 'self-test'], { NODE_OPTIONS: '--allow-net' });
      expect(run.stdout, run.stderr).toMatch(/^(ok .*\n){7}The self-test passed.\n$/);
      expect([run.status, run.stdout.includes(trained)]).toEqual([0, true]);
      expectNoTraces(workstation, run);
    });

    it('tags a note with the built-in model', async () => {
      const workstation = workstationWith(folder);
      writeFileSync(join(workstation.home, 'my note.txt'), 'She was given aspirin for chest pain.');
      const run = await workstation.run([
        join(workstation.installed, 'chartmark'),
        'tag',
        'my note.txt',
        '--format',
        'csv',
      ]);
      expect(run.stdout, run.stderr).toMatch(/,aspirin,treatment,/);
      expectNoTraces(workstation, run);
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

    it('has the manual, and says in its name whether it is a test build', () => {
      expect(resource('manual/docs/user-guide.md')).toBe(
        readFileSync(join(projectRoot, 'docs/user-guide.md'), 'utf8'),
      );
      const isCurrent = existsSync(join(projectRoot, 'node_modules/electron/path.txt'));
      expect([
        stemOf(edition).includes('test-build'),
        resource(LICENCES_FILE).startsWith('Chartmark Test Build'),
      ]).toEqual([!isCurrent, !isCurrent]);
    });
  }),
);
