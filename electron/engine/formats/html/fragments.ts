// Tells HTML's tags and entities in a cell from a note's own signs, as in "BP <120 and K >5", "<unknown>" and "R&D".
import { decodeHTMLStrict } from 'entities';

const BLOCKS = 'p|div|h[1-6]|[oud]l|li|d[td]|table|t[rdh]|thead|tbody|tfoot|blockquote|hr|center|section';
/** These show a text to be HTML with neither attributes nor an end tag. Others may be words, as in `<HR>` or `<time>`. */
const PLAINLY_TAGS = /^(?:br|p|div|li)$/;
/** In a text that is HTML, these need neither. */
const USUAL_TAGS = /^(?:br|p|div|li|span|ul|ol|tr|td|th|hr|h[1-6]|sup|strong|o:p)$/;
const OTHER_TAGS = new Set(
  'a abbr address article aside b big blockquote body button caption center cite code col colgroup dd del details dl dt em fieldset figcaption figure font footer form head header html i iframe img input ins label legend link main mark meta nobr object option pre q s script section select small strike style sub summary svg table tbody textarea tfoot thead time title tt u wbr'.split(
    ' ',
  ),
);
const ATTRIBUTE = String.raw`\s+(?:[a-z][\w:.-]{0,60}\s{0,3}=\s{0,3}(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)|checked|selected|disabled|readonly|required|multiple|hidden|nowrap|noshade|reversed|open|controls|contenteditable|data-[\w-]{1,60})`;
const TAG = new RegExp(
  String.raw`<(/?)([a-z][a-z\d]{0,9}(?::\w{1,20})?)((?:${ATTRIBUTE}){0,99})\s*(/?)>`,
  'gi',
);
/** Most of the short names are also a clinician's shorthand, as in "dx&rx;". */
const ENTITY =
  /&nbsp;?|&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{3,30}|lt|gt|le|ge|ne|mu|pi|amp|deg|reg|shy|yen|eth|chi|phi);/g;
const BREAKS_LINE = new RegExp(`^(?:br|${BLOCKS})$`);
/** Text outside any block keeps its lines, as it does in a cell with no tags. */
const STYLE =
  '<style>body{white-space:pre-wrap}p,div,li,dd,td,th,table,ol,ul,dl{white-space:normal}</style><body>';

function tagsIn(text: string): RegExpExecArray[] {
  const tags = text.includes('<') ? [...text.matchAll(TAG)] : [];
  const nameOf = (tag: RegExpExecArray): string => tag[2].toLowerCase();
  const closed = new Set(tags.filter((tag) => tag[1]).map(nameOf));
  const isPlain = (tag: RegExpExecArray): boolean => {
    const name = nameOf(tag);
    const isMarked = closed.has(name) || tag[3] !== '' || tag[4] !== '';
    return PLAINLY_TAGS.test(name) || (isMarked && (USUAL_TAGS.test(name) || OTHER_TAGS.has(name)));
  };
  return tags.some(isPlain) ? tags.filter((tag) => isPlain(tag) || USUAL_TAGS.test(nameOf(tag))) : [];
}

/** All but entities and the starts of comments. */
const escaped = (text: string): string =>
  text.replace(new RegExp(`${ENTITY.source}|&|<(?!!--|!\\[)`, 'g'), (sign) =>
    sign === '&' ? '&amp;' : sign === '<' ? '&lt;' : sign,
  );

function asHtml(text: string, tags: RegExpExecArray[]): string {
  const parts = [STYLE];
  let [from, isAfterBreak] = [0, false];
  for (const tag of [...tags, undefined]) {
    const breaksLine = BREAKS_LINE.test(tag?.[2].toLowerCase() ?? '');
    const between = text.slice(from, tag?.index);
    const started = isAfterBreak ? between.trimStart() : between;
    parts.push(escaped(breaksLine ? started.trimEnd() : started), tag?.[0] ?? '');
    [from, isAfterBreak] = [tag ? tag.index + tag[0].length : from, breaksLine];
  }
  return parts.join('');
}

/** The text as HTML, if it has tags, and otherwise with any entities written out. */
export function fragmentIn(text: string): { html: string } | { text: string } {
  const tags = tagsIn(text);
  if (tags.length > 0) return { html: asHtml(text, tags) };
  // Some exports escape their HTML once more, and with it their entities.
  const decode = (own: string): string =>
    own.replace(ENTITY, (entity) => decodeHTMLStrict(entity.replace(/;?$/, ';')).replace('\u00A0', ' '));
  const decoded = decode(text);
  const inner = decoded === text ? [] : tagsIn(decoded);
  return inner.length > 0
    ? { html: asHtml(decoded, inner) }
    : { text: decoded === text ? text : decode(decoded) };
}
