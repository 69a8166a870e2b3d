// The answers in a page's forms.
import { isTag, type Element } from 'domhandler';
import { elementsIn, named, parentOf, siblingOf, wordsIn } from './tree.ts';

/** Words, a box that is or is not ticked, or the name of something that the report counts. */
export type Answer = { words: string } | { isTicked: boolean } | { leftOut: string };

const WITHOUT_ANSWER = named('submit reset button image file color');
const BOX_ROLES = named('checkbox radio switch menuitemcheckbox menuitemradio');
/** Web frameworks put these in every form. */
const FOR_THE_SERVER = /^_|csrf|token|nonce/i;
const BOX_PICTURE =
  /^(?:(?:check|tick|radio)(?:box|button)?)?(?:(checked|ticked|on)|unchecked|unticked|notchecked|off|empty)(?:(?:check)?box)?$/;
const ICON_CLASS = /(?:^|\s)(?:fa|bi|glyphicon|mdi)-/;
const TICKED_ICON =
  /^(?:check2?-square(?:-o|-fill)?|square-check|check-box|checkbox-marked(?:-outline)?|radio-button-checked|radiobox-marked|dot-circle(?:-o)?|circle-dot)$/;
const EMPTY_ICON =
  /^(?:square-o|unchecked|check-box-outline-blank|checkbox-blank-outline|radio-button-unchecked|radiobox-blank)$/;
/** How far into an element its own box is looked for. */
const NEAR = 20;

const typeOf = ({ attribs }: Element): string => attribs.type?.trim().toLowerCase() ?? '';
const isBoxInput = (element: Element): boolean =>
  element.name === 'input' && /^(?:checkbox|radio)$/.test(typeOf(element));

function inputAnswer(input: Element): Answer {
  const { value = '', name = '' } = input.attribs;
  const type = typeOf(input);
  if (isBoxInput(input)) return { isTicked: 'checked' in input.attribs };
  if (value === '' || WITHOUT_ANSWER.has(type) || (type === 'hidden' && FOR_THE_SERVER.test(name)))
    return { words: '' };
  if (type === 'hidden' || type === 'password') return { leftOut: `${type} field` };
  return { words: type === 'datetime-local' ? value.replace('T', ' ') : value };
}

/** A drop-down with nothing selected shows its first choice. */
function chosenIn(select: Element): string {
  const options = [...elementsIn(select)].filter(({ name }) => name === 'option');
  const selected = options.filter(({ attribs }) => 'selected' in attribs);
  const first =
    Number(select.attribs.size) > 1 ? undefined : options.find(({ attribs }) => !('disabled' in attribs));
  const chosen = 'multiple' in select.attribs ? selected : [selected.at(-1) ?? first];
  return chosen
    .flatMap((option) => (option ? option.attribs.label || wordsIn(option).trim() : []))
    .join(', ');
}

/** Record systems draw a form's boxes as pictures, and name them so. */
function pictureAnswer({ attribs: { alt = '', title = '', src = '' } }: Element): Answer | undefined {
  const file = src
    .slice(-100)
    .split('/')
    .at(-1)!
    .replace(/\.\w+$/, '');
  for (const name of [alt, title, file]) {
    const letters = name.toLowerCase().replace(/[^a-z]/g, '');
    const found = /check|tick|radio/.test(letters) && BOX_PICTURE.exec(letters);
    if (found) return { isTicked: found[1] !== undefined };
  }
  return undefined;
}

/** Font Awesome and Bootstrap name an icon in a class, and Material in its text. Their fonts are seldom in the file. */
function iconAnswer(element: Element): Answer | undefined {
  const { class: classes = '', role } = element.attribs;
  const isMaterial = /\bmaterial-(?:icons|symbols)/.test(classes);
  if (!isMaterial && !ICON_CLASS.test(classes)) return undefined;
  const words = element.children.some(isTag) ? undefined : wordsIn(element).trim();
  if (words === undefined || BOX_ROLES.has(role) || (words !== '') !== isMaterial) return undefined;
  const names = isMaterial
    ? [words.replaceAll('_', '-')]
    : classes
        .split(/\s+/)
        .filter((own) => ICON_CLASS.test(own))
        .map((own) => own.replace(/^\w+-/, ''));
  if (names.some((name) => TICKED_ICON.test(name))) return { isTicked: true };
  // A filled square is a bullet.
  const isOutline = /(?:^|\s)(?:far|fal|fa-regular|bi-square)(?:\s|$)/.test(classes);
  if (names.some((name) => EMPTY_ICON.test(name) || (isOutline && name === 'square')))
    return { isTicked: false };
  return isMaterial ? { leftOut: 'icon' } : undefined;
}

/** For an element that is a control and nothing more. */
export function answerOf(element: Element): Answer | undefined {
  const { name, attribs } = element;
  if (name === 'input') return inputAnswer(element);
  if (name === 'select') return { words: chosenIn(element) };
  if (name === 'textarea') return { words: wordsIn(element) };
  if (name === 'meter' || name === 'progress')
    return { words: wordsIn(element).trim() || (attribs.value ?? '') };
  return name === 'img' ? pictureAnswer(element) : iconAnswer(element);
}

/** Many pages hide the real box, and draw another on its label. */
export function isDrawnByLabel(element: Element): boolean {
  return (
    isBoxInput(element) &&
    [parentOf(element), siblingOf(element, 'next')].some((own) => own?.name === 'label')
  );
}

/** The state of an element that only says that it is a box. Undefined if a real box or a sign in it shows that. */
export function ariaStateOf(element: Element): string | undefined {
  const { role, 'aria-checked': state = 'false' } = element.attribs;
  if (!BOX_ROLES.has(role) || elementsIn(element).take(NEAR).some(isBoxInput)) return undefined;
  return /[☐☑☒]/.test(wordsIn(element)) ? undefined : state.trim().toLowerCase();
}
