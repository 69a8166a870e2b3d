// The npm package, installed as a consumer would: with their own Node, without our .npmrc, and with scripts on.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startLoopback } from '../e2e/support/loopback.js';
import { projectRoot, scratchFolder } from '../support/shared.js';
import { expectCleanSelfTest, expectToTag } from './support/expectations.js';
import { describeTraced, workstationWith } from './support/workstation.js';

const searchPath = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
const theirNode = searchPath.map((folder) => join(folder, 'node')).find(existsSync);

describeTraced('the npm package', () => {
  let deadEnd;
  beforeAll(async () => void (deadEnd = await startLoopback()));
  afterAll(() => deadEnd.close());

  async function npm(words, cwd, more = {}) {
    const env = {
      ...process.env,
      PATH: searchPath.join(delimiter),
      npm_config_ignore_scripts: undefined,
      npm_config_local_prefix: undefined,
      // The install scripts of tfjs-node and onnxruntime-node download from here, and so fail on every machine.
      TFJS_NODE_CDN_STORAGE: deadEnd.url,
      GLOBAL_AGENT_HTTPS_PROXY: deadEnd.url,
      ...more,
    };
    return (await promisify(execFile)('npm', [...words, '--prefer-offline'], { cwd, env })).stdout;
  }

  function workstationWithNode(folder) {
    const workstation = workstationWith(folder);
    mkdirSync(join(workstation.home, 'bin'));
    symlinkSync(theirNode, join(workstation.home, 'bin/node'));
    return workstation;
  }

  it('installs from "npm pack" though every download fails, and does the main job', async () => {
    const project = scratchFolder();
    const [{ filename, files }] = JSON.parse(
      await npm(['pack', '--json', '--pack-destination', project], projectRoot),
    );
    expect(files.filter(({ path }) => /^(test|renderer|\.npmrc)/.test(path))).toEqual([]);
    writeFileSync(join(project, 'package.json'), '{}');
    await npm(['install', `./${filename}`], project);
    expect(deadEnd.connections).toBeGreaterThan(0);

    const workstation = workstationWithNode(project);
    const chartmark = join(workstation.installed, 'node_modules/.bin/chartmark');
    // The first run sets up, and two may do so at once.
    await Promise.all([expectToTag(workstation, chartmark), expectToTag(workstation, chartmark)]);
    expectCleanSelfTest(workstation, await workstation.run([chartmark, 'self-test']), 'WebAssembly');
  });

  it('installs the last commit for all users from a git URL, keeping ONNX Runtime', async () => {
    const prefix = scratchFolder();
    const url = `git+${pathToFileURL(projectRoot)}`;
    await npm(['install', '--global', '--prefix', prefix, url], prefix, { ONNXRUNTIME_NODE_INSTALL: 'skip' });
    expect(existsSync(join(prefix, 'lib/node_modules/chartmark/node_modules/onnxruntime-node/bin'))).toBe(
      true,
    );

    const workstation = workstationWithNode(prefix);
    await expectToTag(workstation, join(workstation.installed, 'bin/chartmark'));
  });
});
