// Marks this folder as Svelte's for svelte-check and editors. The bundle is configured in build/setup/window.ts.
export default {};
