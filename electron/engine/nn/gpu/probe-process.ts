import { factsOf, requestAdapter } from './dawn.ts';

const adapter = await requestAdapter();
await adapter?.requestDevice();
// On a line of its own, since a driver may print too.
process.stdout.write(`\n${JSON.stringify(adapter && factsOf(adapter.info))}\n`);
