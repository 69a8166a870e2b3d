// The engine on a new workspace, with short ways to start its jobs and wait for them.
import { vi } from 'vitest';
import { startEngine } from './processes.js';
import { scratchFolder } from './shared.js';

export const until = (check) => vi.waitUntil(check, { timeout: 100_000, interval: 20 });

export async function openEngine() {
  const engine = startEngine();
  const path = scratchFolder();
  await engine.call('workspace.create', { path, passphrase: null });
  const start = async (request) =>
    (await engine.call('jobs.start', { request: { threads: 1, ...request } })).id;
  const job = async (id) => (await engine.call('jobs.list')).find((one) => one.id === id);
  const reaches = async (id, status) => (await until(async () => (await job(id)).status === status), job(id));
  return { ...engine, path, start, job, reaches };
}
