export const CORPUS = 'notes';
export const PASSPHRASE = 'invented notes only';

/** In milliseconds. */
export async function timed(work) {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(used);
  return { result, wall: performance.now() - started, processor: (user + system) / 1000 };
}
