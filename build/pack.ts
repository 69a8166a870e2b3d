// `npm run pack`: the app as a folder under release/, for this system.
import { prepareEdition, runBuilder } from './package/build-app.ts';
import { electronBinary } from './setup/electron.ts';
import { runIfStale } from './setup/step.ts';

await runIfStale(electronBinary);
const edition = await prepareEdition();
await runBuilder(edition, { dir: true });
console.log(edition.output);
