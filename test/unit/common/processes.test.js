import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, vi } from 'vitest';
import { unwrap } from '../../../electron/contract/channel.ts';
import { ChildProcess, isRunning, runInChildProcess } from '../../../electron/engine/common/processes.ts';
import { projectRoot, scratchFolder } from '../../support/shared.js';

const script = pathToFileURL(join(scratchFolder(), 'child.mjs'));
writeFileSync(
  script,
  `import { setTimeout } from 'node:timers/promises';
  import { ChildProcess, serveParent } from '${pathToFileURL(join(projectRoot, 'electron/engine/common/processes.ts'))}';
  const actions = {
    describe: () => ({ network: process.permission.has('net'), env: process.env, words: process.argv.slice(2) }),
    echo: ({ value, after }) => setTimeout(after, value),
    count: (_, report) => [1, 2].map((step) => (report(step), step)),
    fail: () => Promise.reject(Object.assign(new Error(), { code: 'ENOSPC' })),
    crash: () => process.kill(process.pid, 'SIGKILL'),
    block() { for (;;); },
    warn: () => console.error('a driver spoke'),
    async fork() {
      const own = new ChildProcess(new URL(import.meta.url));
      await own.call({ action: 'echo' });
      void own.call({ action: 'echo', after: 600_000 });
      return own.pid;
    },
  };
  serveParent((request, report) => actions[request.action](request, report));`,
);

it('keeps a child offline even if its parent is not, and gives it no arguments', async () => {
  vi.stubEnv('NODE_OPTIONS', '--allow-net');
  const seen = await runInChildProcess(script, { action: 'describe' }, {}).finally(vi.unstubAllEnvs);
  expect(seen).toMatchObject({ network: false, words: [], env: { ORT_DISABLE_TELEMETRY: '1' } });
});

it('answers overlapping calls in order, and passes on events and the cause of a failure', async () => {
  await using child = new ChildProcess(script, { serialization: 'advanced' });
  const calls = [50, 0].map((after) => child.call({ action: 'echo', after, value: Int32Array.of(after) }));
  expect((await Promise.all(calls)).map(unwrap)).toEqual([Int32Array.of(50), Int32Array.of(0)]);
  expect((await child.call({ action: 'fail' })).error.code).toBe('disk-full');
  const events = [];
  expect(unwrap(await child.call({ action: 'count' }, (step) => events.push(step)))).toEqual(events);
});

it('fails every call of a child that crashed with the given message, and keeps what it printed', async () => {
  const child = new ChildProcess(script, { crashMessage: 'It stopped.', capturesErrors: true });
  await child.call({ action: 'warn' });
  const outcomes = await Promise.all([child.call({ action: 'crash' }), child.call({ action: 'echo' })]);
  outcomes.push(await child.call({ action: 'echo' }));
  expect(outcomes).toEqual(
    Array(3).fill({ ok: false, error: { code: 'engine-stopped', message: 'It stopped.' } }),
  );
  expect(await child.errorOutput).toContain('a driver spoke');
});

it('stops a blocked child when a poll throws or a signal is given', async () => {
  const poll = vi.fn().mockResolvedValueOnce().mockRejectedValue(new Error('Cancelled.'));
  await expect(runInChildProcess(script, { action: 'block' }, { poll })).rejects.toThrow('Cancelled.');
  const signal = AbortSignal.timeout(100);
  await expect(runInChildProcess(script, { action: 'block' }, { signal })).rejects.toThrow('aborted');
});

it('ends a child whose parent is killed, or closes it before it has loaded', async () => {
  const parent = new ChildProcess(script);
  const pid = unwrap(await parent.call({ action: 'fork' }));
  expect(isRunning(pid)).toBe(true);
  await parent.kill();
  await vi.waitUntil(() => !isRunning(pid), { timeout: 60_000 });

  const unused = new ChildProcess(script);
  await unused.close();
  expect(await unused.exited).toBe(0);
});
