// `npm run pack`: the app as a folder under release/, for this system.
import { buildFolder, prepareEdition } from './package/build-app.ts';

const edition = await prepareEdition();
await buildFolder(edition);
console.log(edition.output);
