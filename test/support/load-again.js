// Loaded by `require`, so that the import below is Node's own and not Vitest's.
let loads = 0;

/** Runs a module once more. Those that it imports stay loaded. */
export const loadAgain = (url) => import(`${url}?load=${++loads}`);
