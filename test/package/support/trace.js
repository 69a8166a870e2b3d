// Runs a program under strace, and finds the calls that would break the promise of silence or leave note text on disk.
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MARKER } from '../../../electron/self-test/notes.ts';
import { scratchFolder } from '../../support/shared.js';

const CALLS = 'execve,connect,bind,listen,sendto,sendmsg,sendmmsg,write,writev,pwrite64,pwritev';
/** How much of each write is searched. A database's pages are smaller. */
const BYTES_SHOWN = 16_384;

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

/** As strace shows the start of a PNG, JPEG or PGM file, in which forms a scan's page is held. */
const PICTURES = ['\\211PNG\\r\\n', '\\377\\330\\377\\333', '"P5 '];

/** The files that the marker word or a picture was ever written to, even those that were then removed. */
function markedFilesIn(trace) {
  const spellings = [MARKER, [...MARKER].join('\\0'), ...PICTURES];
  const marked = trace.split('\n').filter((line) => spellings.some((spelling) => line.includes(spelling)));
  return [...new Set(marked.flatMap((line) => line.match(/^\d+ +p?write\w*\(\d+<(\/[^>]*)>/)?.[1] ?? []))];
}

/** Follows every thread and child to its end. `wrapper` is a command that runs the rest of its arguments. */
export async function traced(command, wrapper = []) {
  const file = join(scratchFolder(), 'trace');
  const [program, ...words] = [
    ...wrapper,
    ...['strace', '-f', '-qq', '--seccomp-bpf', '--decode-fds=socket,path', '-s', `${BYTES_SHOWN}`],
    ...['-o', file, '-e', 'signal=none', '-e', `trace=${CALLS}`],
    ...command,
  ];
  const [error, stdout, stderr] = await new Promise((resolve) =>
    execFile(program, words, (...ended) => resolve(ended)),
  );
  const trace = readFileSync(file, { encoding: 'utf8', flag: 'a+' });
  return {
    status: error ? (error.code ?? error.signal) : 0,
    stdout,
    stderr,
    breaches: breachesIn(trace),
    markedFiles: markedFilesIn(trace),
    programs: [...trace.matchAll(/^\d+ +execve\("([^"]*)"/gm)].map(([, path]) => path),
  };
}
