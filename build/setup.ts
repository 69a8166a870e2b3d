// `npm run setup`: the engine's set-up, with a new attempt at native TensorFlow.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setUpEngine } from './setup/engine.ts';
import { root } from './setup/step.ts';
import { nativeTensorFlow } from './setup/tensorflow.ts';

rmSync(join(root, nativeTensorFlow.stamp), { force: true });
await setUpEngine();
