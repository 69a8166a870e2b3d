// The parts of a MIME package, such as a web archive (MHT), by RFC 2045 and 2046.

export const MIME_OPENING = /^\s*(?:MIME-Version:|Content-Type: *multipart\/)/i;

interface MimePart {
  type: string;
  bytes: Buffer;
}

const DEEPEST_MIME = 3;

/** `message` has one character for each byte. Of alternatives, only the last and richest is given. */
export function mimeParts(message: string, depth = 0): MimePart[] {
  const blank = /^\r?\n|\r?\n\r?\n/.exec(message);
  const head = message.slice(0, blank?.index ?? 0).replace(/\r?\n[ \t]+/g, ' ');
  const body = message.slice(blank ? blank.index + blank[0].length : 0);
  const type = /^content-type:(.*)/im.exec(head)?.[1].trim() ?? '';
  const boundary = /^multipart.*?boundary=(?:"([^"]+)|([^\s;]+))/i.exec(type)?.slice(1).join('');
  if (boundary && depth < DEEPEST_MIME) {
    const parts = body
      .split(`--${boundary}`)
      .slice(1)
      .filter((part) => !part.startsWith('--'));
    return (/^multipart\/alternative/i.test(type) ? parts.slice(-1) : parts).flatMap((part) =>
      mimeParts(part.replace(/^.*\r?\n/, '').replace(/\r?\n$/, ''), depth + 1),
    );
  }
  const encoding = /^content-transfer-encoding:\s*(\S+)/im.exec(head)?.[1].toLowerCase();
  if (encoding === 'base64') return [{ type, bytes: Buffer.from(body, 'base64') }];
  const unquoted =
    encoding === 'quoted-printable'
      ? body.replace(/=(?:([\da-f]{2})|\r?\n)/gi, (_, hex) =>
          hex ? String.fromCharCode(parseInt(hex, 16)) : '',
        )
      : body;
  return [{ type, bytes: Buffer.from(unquoted, 'latin1') }];
}
