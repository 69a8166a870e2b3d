import { once } from 'node:events';
import { createServer } from 'node:net';

/** A server on this machine that only counts who connects to it. */
export async function startLoopback() {
  const loopback = { connections: 0 };
  const server = createServer((socket) => {
    loopback.connections++;
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(loopback, {
    url: `http://127.0.0.1:${server.address().port}/`,
    close: () => server.close(),
  });
}

/** Runs in the page: tries each way that a page has of reaching `url`, and tells how each ended. */
export async function reachOut(url) {
  const settled = (target, success) =>
    new Promise((resolve) => {
      target.addEventListener(success, () => resolve('reached'));
      target.addEventListener('error', () => resolve('refused'));
    });
  const add = (tag, properties) =>
    document.head.appendChild(Object.assign(document.createElement(tag), properties));
  const attempts = {
    fetch: () => fetch(url, { mode: 'no-cors' }).then(() => 'reached'),
    socket: () => settled(new WebSocket(url.replace('http', 'ws')), 'open'),
    image: () => settled(add('img', { src: url }), 'load'),
    script: () => settled(add('script', { src: url }), 'load'),
    style: () => settled(add('link', { rel: 'stylesheet', href: url }), 'load'),
  };
  // These tell the page nothing; only the server can say whether they arrived.
  navigator.sendBeacon(url, 'note');
  add('iframe', { src: url });
  add('link', { rel: 'preconnect', href: url });
  add('form', { action: url }).submit();

  const outcomes = {};
  for (const [name, attempt] of Object.entries(attempts)) {
    outcomes[name] = await Promise.resolve()
      .then(attempt)
      .catch(() => 'refused');
  }
  return outcomes;
}

export const allRefused = {
  fetch: 'refused',
  socket: 'refused',
  image: 'refused',
  script: 'refused',
  style: 'refused',
};
