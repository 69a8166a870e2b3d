// Runs a program under strace, and finds the calls that would break the promise of silence.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../support/shared.js';

/** Each line begins with a process id. Loopback counts too: a resolver or a proxy there would pass it on. */
const breaches = {
  reaches: /^\d+ +(connect|sendto|sendmsg|sendmmsg)\(.*sa_family=AF_INET6?,/,
  listens: /^\d+ +(bind\(.*sa_family=AF_INET6?,|listen\(\d+<(?!UNIX))/,
  // systemd's resolver is asked over a socket file.
  'looks up a name': /^\d+ +connect\(.*sun_path="\/run\/systemd\/resolve\//,
};

export function breachesIn(trace) {
  return trace.split('\n').flatMap((line) => {
    const [breach] = Object.entries(breaches).find(([, pattern]) => pattern.test(line)) ?? [];
    return breach ? [{ breach, line }] : [];
  });
}

/** Follows every thread and child to its end. `wrapper` is a command that runs the rest of its arguments. */
export function traced(command, wrapper = []) {
  const file = join(scratchFolder(), 'trace');
  const [program, ...words] = [
    ...wrapper,
    ...['strace', '-f', '-qq', '--seccomp-bpf', '--decode-fds=socket', '-s', '32', '-o', file],
    ...['-e', 'signal=none', '-e', 'trace=execve,connect,bind,listen,sendto,sendmsg,sendmmsg'],
    ...command,
  ];
  return new Promise((resolve) => execFile(program, words, (...ended) => resolve(ended))).then(
    ([error, stdout, stderr]) => {
      const trace = readFileSync(file, { encoding: 'utf8', flag: 'a+' });
      return {
        status: error ? (error.code ?? error.signal) : 0,
        stdout,
        stderr,
        breaches: breachesIn(trace),
        programs: [...trace.matchAll(/^\d+ +execve\("([^"]*)"/gm)].map(([, path]) => path),
      };
    },
  );
}
