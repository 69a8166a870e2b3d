// An equation on one line. DOCX and RTF give its parts the same names.
import type { XmlElement } from '../documents/xml.ts';

export interface EquationSource {
  /** The text of a run, or undefined for any other element. */
  runText(element: XmlElement): string | undefined;
  setting(element: XmlElement): string | undefined;
}

const grouped = (text: string): string =>
  /^[-−]?[\p{L}\d.]*$|^\([^()]*\)$/u.test(text) ? text : `(${text})`;
const raised = (text: string): string => (text === '' ? '' : `^${grouped(text)}`);
const lowered = (base: string, text: string): string =>
  text === '' || (/\p{L}$/u.test(base) && /^[\p{L}\d]+$/u.test(text))
    ? base + text
    : `${base}_${grouped(text)}`;

export function equationText(element: XmlElement, source: EquationSource): string {
  const run = source.runText(element);
  if (run !== undefined) return run;
  const children = element.children.filter((child) => typeof child !== 'string');
  const parts = (name: string): string[] =>
    children.filter((child) => child.name.toLowerCase() === name).map((child) => equationText(child, source));
  const part = (name: string): string => parts(name).join('');
  const setting = (name: string, usual: string): string => {
    const found = children
      .find((child) => child.name.endsWith('Pr'))
      ?.children.find((child) => typeof child !== 'string' && child.name === name);
    return (typeof found === 'object' ? source.setting(found) : undefined) ?? usual;
  };
  switch (element.name) {
    case 'f': {
      // A fraction whose parts were struck out goes with them.
      const [above, below] = [part('num'), part('den')];
      return (above || below) && `${grouped(above)}/${grouped(below)}`;
    }
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return lowered(part('e'), part('sub')) + raised(part('sup'));
    case 'sPre':
      return `${lowered('', part('sub'))}${raised(part('sup'))} ${part('e')}`;
    case 'rad':
      return `${raised(part('deg'))}√${grouped(part('e'))}`;
    case 'd':
      return setting('begChr', '(') + parts('e').join(setting('sepChr', '|')) + setting('endChr', ')');
    case 'nary':
      return `${lowered(setting('chr', '∫'), part('sub'))}${raised(part('sup'))} ${part('e')}`;
    case 'func':
      return `${part('fname')} ${part('e')}`;
    case 'limLow':
    case 'limUpp':
      return `${part('e')} (${part('lim')})`;
    case 'mr':
      return parts('e').join(', ');
    case 'm':
    case 'eqArr':
    case 'oMathPara':
      return ['mr', 'e', 'omath'].flatMap(parts).join('; ');
  }
  const pieces = children
    .filter(({ name }) => !name.endsWith('Pr'))
    .map((child) => ({ name: child.name, text: equationText(child, source) }))
    .filter(({ text }) => text !== '');
  return pieces
    .map(({ name, text }, at) => {
      const before = pieces[at - 1];
      const wouldFuse =
        before && (name !== 'r' || before.name !== 'r') && /\d/.test(before.text.at(-1)!) && /^\d/.test(text);
      // Word makes only the last digit of 10 the base of its power, unless it is told otherwise.
      return wouldFuse && !(before.name === 'r' && name === 'sSup') ? ` ${text}` : text;
    })
    .join('');
}
