import { config } from 'zod';

// zod otherwise tries `eval` as the contract's schemas load, which the content security policy forbids.
config({ jitless: true });
