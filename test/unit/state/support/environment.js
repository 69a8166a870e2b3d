// Node, with Svelte compiled as for the window. Compiled for a server, its effects would never run.
export default { name: 'svelte', viteEnvironment: 'client', setup: () => ({ teardown() {} }) };
