// The silence test is worth something only if it can fail.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { filesWithMarker } from '../../electron/self-test/marker.ts';
import { MARKER } from '../../electron/self-test/notes.ts';
import { startLoopback } from '../e2e/support/loopback.js';
import { scratchFolder } from '../support/shared.js';
import { breachesIn, traced } from './support/trace.js';
import { describeTraced, workstationWith } from './support/workstation.js';

const kinds = (breaches) => breaches.map(({ breach }) => breach);

describe('reading a trace', () => {
  // Written by hand, with addresses that are reserved for documentation.
  const v4 = '{sa_family=AF_INET, sin_port=htons(443), sin_addr=inet_addr("192.0.2.7")}';
  const v6 = '{sa_family=AF_INET6, sin6_port=htons(53), inet_pton(AF_INET6, "2001:db8::7", &sin6_addr)}';

  it.each([
    [`41 connect(9<TCP:[70]>, ${v4}, 16) = -1 ENETUNREACH (Network is unreachable)`, 'reaches'],
    [`41    connect(9<UDPv6:[70]>, ${v6}, 28 <unfinished ...>`, 'reaches'],
    [`41 sendto(9<UDP:[70]>, "query", 5, 0, ${v4}, 16) = 5`, 'reaches'],
    [`41 sendmsg(9<UDPv6:[70]>, {msg_name=${v6}, msg_namelen=28}, 0) = 5`, 'reaches'],
    [`41 sendmmsg(9<UDP:[70]>, [{msg_hdr={msg_name=${v4}, msg_namelen=16}}], 1, 0) = 1`, 'reaches'],
    [`41 bind(9<UDP:[70]>, ${v4}, 16) = 0`, 'listens'],
    ['41 listen(9<TCP:[70]>, 511) = 0', 'listens'],
    [
      '41 connect(9, {sa_family=AF_UNIX, sun_path="/run/systemd/resolve/io.systemd.Resolve"}, 42) = 0',
      'looks up a name',
    ],
  ])('objects to %s', (line, breach) => {
    expect(breachesIn(`40 execve("/bin/true", [], 0x1) = 0\n${line}\n`)).toEqual([{ breach, line }]);
  });

  it.each([
    '41 connect(9<UNIX-STREAM:[70]>, {sa_family=AF_UNIX, sun_path="/tmp/.X11-unix/X0"}, 20) = 0',
    '41 listen(9<UNIX-STREAM:[70,"/tmp/SingletonSocket"]>, 5) = 0',
    '41 bind(9<NETLINK:[70]>, {sa_family=AF_NETLINK, nl_pid=0, nl_groups=00000000}, 12) = 0',
  ])('passes %s', (line) => expect(breachesIn(line)).toEqual([]));
});

describeTraced('tracing', () => {
  it('catches a child process that connects to a server', async () => {
    const loopback = await startLoopback();
    const script = `require('node:net').connect(${new URL(loopback.url).port}, '127.0.0.1').resume()`;
    const { breaches } = await traced(['sh', '-c', '"$@" & wait', 'sh', process.execPath, '-e', script]);
    loopback.close();
    expect([kinds(breaches), loopback.connections]).toEqual([['reaches'], 1]);
  });

  it('catches note text in a file that is gone by the end', async () => {
    const file = join(scratchFolder(), 'spill');
    const { markedFiles } = await traced([
      'sh',
      '-c',
      `echo ${MARKER} > "$1"; rm "$1"; echo ${MARKER}`,
      'sh',
      file,
    ]);
    expect(markedFiles).toEqual([file]);
  });

  it('catches TCP and UDP ports that listen, on a workstation that has only loopback', async () => {
    const folder = scratchFolder();
    copyFileSync(process.execPath, join(folder, 'node'));
    const workstation = workstationWith(folder);
    const script = `
      require('node:net').createServer().listen(0, '127.0.0.1').unref();
      require('node:dgram').createSocket('udp4').bind(0, '127.0.0.1', function () { this.close(); });
      console.log(Object.keys(require('node:os').networkInterfaces()).join(), 'as', String(process.getuid()));`;
    const { stdout, stderr, breaches } = await workstation.run([
      join(workstation.installed, 'node'),
      '-e',
      script,
    ]);
    expect(stdout + stderr).toBe('lo as 1000\n');
    expect(kinds(breaches)).toEqual(['listens', 'listens', 'listens']);
  });
});

it('finds the marker word in hidden folders, and in UTF-16', () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, '.config'));
  const files = [join(folder, '.config/profile'), join(folder, 'log')];
  writeFileSync(files[0], `the ${MARKER} ward`, 'utf16le');
  writeFileSync(files[1], `the ${MARKER} ward`);
  writeFileSync(join(folder, 'clean'), 'the ward');
  expect(filesWithMarker(folder).sort()).toEqual(files);
});
