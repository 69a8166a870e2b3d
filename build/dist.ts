// `npm run dist`: this system's installers under release/, with their checksums and notices.
import { prepareEdition } from './package/build-app.ts';
import { buildRelease } from './package/release.ts';
import { electronBinary } from './setup/electron.ts';
import { runIfStale } from './setup/step.ts';

await runIfStale(electronBinary);
for (const file of await buildRelease(await prepareEdition())) console.log(file);
