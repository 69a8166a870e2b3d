// How a job is shared out among the cores.

const CHARACTERS_PER_TOKEN = 5;
/** Multiplications that take about as long as a worker takes to start. */
const WORTH_A_WORKER = 8e9;
/** Fewer are done before a second thread would help. */
const WORTH_THREADS = 2e9;
/** All the workers together. Each has its own copy of the weights, and room to work in. */
const WORKERS_BYTES = 600 * 2 ** 20;
const BARE_WORKER_BYTES = 80 * 2 ** 20;
const COPIES_OF_MODEL = 3;
/** A larger pool has batches of more even length. Several for each worker let them all finish together. */
const POOL_TOKENS = { least: 2000, most: 24_000 };
const POOLS_PER_WORKER = 4;

export interface Sharing {
  /** With none, the calling thread does the work. */
  workers: number;
  threadsEach: number;
  poolTokens: number;
}

/** `weights` is also the number of multiplications that a token takes. */
export function shareOut(
  characters: number,
  model: { weights: number; bytes: number },
  threads: number,
): Sharing {
  const tokens = characters / CHARACTERS_PER_TOKEN;
  const work = tokens * model.weights;
  const workers = Math.floor(
    Math.min(
      threads,
      work / WORTH_A_WORKER,
      tokens / POOL_TOKENS.least,
      WORKERS_BYTES / (BARE_WORKER_BYTES + COPIES_OF_MODEL * model.bytes),
    ),
  );
  if (workers < 2)
    return { workers: 0, threadsEach: work < WORTH_THREADS ? 1 : threads, poolTokens: POOL_TOKENS.most };
  const poolTokens = Math.ceil(tokens / workers / POOLS_PER_WORKER);
  return {
    workers,
    threadsEach: Math.floor(threads / workers),
    poolTokens: Math.max(POOL_TOKENS.least, Math.min(POOL_TOKENS.most, poolTokens)),
  };
}
