// The quick part of the silence test. `npm run test:package` does the same to the packages, and to their window.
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
