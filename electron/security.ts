import { app, type Session, type WebContents, type WebFrameMain, type WebPreferences } from 'electron';

export const PAGE_PREFERENCES: WebPreferences = {
  // With no `persist:` the session lives in memory, so no exam text reaches a cache on disk.
  partition: 'thistle',
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  // Chromium fetches its dictionaries from Google.
  spellcheck: false,
};

let ownOrigin: string | null = null;

/** Names the one origin that pages may load, call or be trusted from. It changes when the core restarts. */
export function trustOnly(origin: string): void {
  ownOrigin = origin;
}

function isOwn(url: string): boolean {
  return URL.parse(url)?.origin === ownOrigin;
}

export function isOwnPage(frame: WebFrameMain | null): boolean {
  return frame !== null && frame.parent === null && frame.origin === ownOrigin;
}

/** Electron's security checklist, for every page and session. Call it before the app is ready. */
export function secureApp(): void {
  app.on('session-created', secureSession);
  app.on('web-contents-created', (_event, contents) => secureContents(contents));
}

function secureSession(target: Session): void {
  target.setSpellCheckerEnabled(false);
  target.setSpellCheckerLanguages([]);
  const allows = (permission: string, url: string): boolean => permission === 'clipboard-sanitized-write' && isOwn(url);
  target.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(allows(permission, requestingUrl)),
  );
  target.setPermissionCheckHandler((_contents, permission, origin) => allows(permission, origin));
  target.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwn(url) }));
  // Files are saved through the bridge, which will not replace a source.
  target.on('will-download', (event) => event.preventDefault());
}

function secureContents(contents: WebContents): void {
  const stayHome = (event: { url: string; preventDefault(): void }): void => {
    if (!event.url.startsWith(`${ownOrigin}/`)) event.preventDefault();
  };
  contents.on('will-frame-navigate', stayHome);
  contents.on('will-redirect', stayHome);
  contents.on('will-attach-webview', (event) => event.preventDefault());
  // Not even the system's browser is opened: a link that a model wrote could carry the exam in its address.
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
}
