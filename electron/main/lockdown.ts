// Closes each of Chromium's routes to the network. The engine's are closed by Node: see offline-node.ts.
import { app, type Session, type WebContents } from 'electron';

export const SCHEME = 'chartmark';
export const WINDOW_ORIGIN = `${SCHEME}://app`;
export const NO_HOST_NAMES = 'MAP * ~NOTFOUND';

export function isOwnUrl(url: string): boolean {
  return url.startsWith(`${WINDOW_ORIGIN}/`);
}

function refuse(event: { preventDefault(): void }): void {
  event.preventDefault();
}

function lockSession(session: Session): void {
  // A new session fetches spelling dictionaries, even when its windows check no spelling.
  session.setSpellCheckerDictionaryDownloadURL(`${WINDOW_ORIGIN}/no-dictionaries/`);
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
  void session.setProxy({ mode: 'direct' });
  // Only the last listener counts, so this must stay the only one.
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwnUrl(url) }));
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  session.setDevicePermissionHandler(() => false);
  session.on('will-download', refuse);
}

function lockContents(contents: WebContents): void {
  contents.on('will-navigate', refuse);
  contents.on('will-frame-navigate', refuse);
  contents.on('will-redirect', refuse);
  contents.on('will-attach-webview', refuse);
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
}

/** No fuse closes these switches, and either would let another program read the window. */
export function isRemotelyDebugged(): boolean {
  return ['remote-debugging-port', 'remote-debugging-pipe'].some((name) => app.commandLine.hasSwitch(name));
}

/** Must run before the app is ready, so that no session or window is missed. */
export function lockDown(): void {
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', NO_HOST_NAMES);
  // macOS alone has this switch. Elsewhere, refusing the permission is what stops a look-up of the location.
  app.commandLine.appendSwitch('disable-geolocation');
  app.on('session-created', lockSession);
  app.on('web-contents-created', (_event, contents) => lockContents(contents));
  app.once('ready', () => {
    app.configureHostResolver({ secureDnsMode: 'off', enableBuiltInResolver: false });
    // For requests that have no session. Older versions of Electron lack it.
    void app.setProxy?.({ mode: 'direct' });
  });
}
