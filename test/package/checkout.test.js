// The silence test of a checkout. `app.test.js` and `npm.test.js` do the same to the packages.
import { join } from 'node:path';
import { it } from 'vitest';
import { hasNativeTensorFlow } from '../../build/package/native-libraries.ts';
import { projectRoot } from '../support/shared.js';
import { expectCleanSelfTest } from './support/expectations.js';
import { describeTraced, workstationWith } from './support/workstation.js';

describeTraced('the command line of a checkout', () => {
  it('does the main job silently, and leaves no note text behind', async () => {
    const workstation = workstationWith(projectRoot);
    const command = ['node_modules/node/bin/node', 'build/chartmark.ts'].map((path) =>
      join(workstation.installed, path),
    );
    const run = await workstation.run([...command, 'self-test']);
    expectCleanSelfTest(workstation, run, hasNativeTensorFlow() ? 'native TensorFlow' : 'WebAssembly');
  });
});
