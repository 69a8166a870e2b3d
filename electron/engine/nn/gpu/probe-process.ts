import { serveParent } from '../../common/processes.ts';
import { factsOf, requestAdapter } from './dawn.ts';

serveParent(async () => {
  const adapter = await requestAdapter();
  await adapter?.requestDevice();
  return adapter && factsOf(adapter.info);
});
