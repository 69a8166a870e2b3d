import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';

const contentSecurityPolicy = [
  "default-src 'none'",
  ...['script-src', 'style-src', 'font-src', 'img-src'].map((source) => `${source} 'self'`),
  ...['connect-src', 'base-uri', 'form-action', 'frame-ancestors'].map((source) => `${source} 'none'`),
].join('; ');

const contentTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
};

export interface WindowFile {
  status: 200 | 404;
  headers: Record<string, string>;
  body: Buffer<ArrayBuffer>;
}

/** Answers a request of the window from its bundle, and from nowhere else on the disk. */
export async function readWindowFile(bundleFolder: string, url: string): Promise<WindowFile> {
  // The bundle's names need no escapes, so none are decoded.
  const file = join(bundleFolder, new URL(url).pathname);
  const contentType = contentTypes[extname(file)];
  const body = contentType && file.startsWith(bundleFolder + sep) && (await readFile(file).catch(() => null));
  return {
    status: body ? 200 : 404,
    headers: {
      'Content-Type': body ? contentType : 'text/plain',
      'Content-Security-Policy': contentSecurityPolicy,
      'X-Content-Type-Options': 'nosniff',
      'X-DNS-Prefetch-Control': 'off',
      'Cache-Control': 'no-store',
    },
    body: body || Buffer.alloc(0),
  };
}
