// What a page shows that is not text.
import type { Element } from 'domhandler';
import { pixelsOf, type Declared } from './declarations.ts';

const NOUNS = new Map(
  Object.entries({
    img: 'picture',
    svg: 'picture',
    canvas: 'picture',
    iframe: 'frame',
    frame: 'frame',
    object: 'embedded object',
    embed: 'embedded object',
    applet: 'embedded object',
    audio: 'recording',
    video: 'recording',
  }),
);
/** In pixels. Old pages draw their gaps and rules with pictures this thin. */
const THICKEST_RULE = 3;

/** The noun under which the report counts it, or null if it shows nothing. Undefined for any other element. */
export function nounOf({ name, attribs }: Element, style: Declared): string | null | undefined {
  const noun = NOUNS.get(name);
  if (noun !== 'picture') return noun;
  const sides = [style.width ?? attribs.width, style.height ?? attribs.height];
  // Word draws a text box as a picture too, and its words are read from beside that.
  const isTextBox = 'v:shapes' in attribs && attribs.alt?.startsWith('Text Box:');
  return isTextBox || sides.some((side) => pixelsOf(side) <= THICKEST_RULE) ? null : noun;
}
