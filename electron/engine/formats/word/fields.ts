// Word's fields. Most store the text that they show, but symbols and the answers of forms must be worked out.
import iconv from 'iconv-lite';
import { privateUse, symbolFontOf, withSymbols } from '../layout/symbols.ts';
import type { TextStyle } from '../layout/text-layout.ts';
import { FORM_PROMPT, type Item } from './items.ts';

/** What a form's field stores beside its code. */
export interface FormData {
  kind?: 'FORMCHECKBOX' | 'FORMDROPDOWN';
  /** 1 for a ticked box, or the place of the chosen entry. */
  choice?: number;
  entries: string[];
  defaultText?: string;
}

interface Field {
  code: string;
  style: TextStyle;
  form?: FormData;
  /** Where its text is worked out, the stored text is skipped. */
  stage: 'code' | 'result' | 'skipped';
  hasResult: boolean;
  hasSwallowed: boolean;
}

const LONGEST_CODE = 2000;
const BUTTON = /^\s*(?:MACRO|GOTO)BUTTON\s+(\S+)\s/i;
/** The fields that show words from elsewhere. */
const FETCHES =
  /^(?:MERGEFIELD|DOCPROPERTY|DOCVARIABLE|REF|IF|FILLIN|INCLUDE\w*|LINK|DDE\w*|DATABASE|EMBED|AUTOTEXT|=)$/;

const nameOf = ({ code, form }: Field): string =>
  form?.kind ?? /^\s*(=|[a-z]*)/i.exec(code)![1].toUpperCase();
const text = (words: string, style: TextStyle = {}): Item => ({ kind: 'text', text: words, ...style });

function symbolOf({ code, style }: Field): Item[] | undefined {
  const number = Number(/^\s*SYMBOL\s+(0x[\da-f]+|\d+)/i.exec(code)?.[1]);
  if (!(number >= 32 && number <= 0x10ffff)) return undefined;
  const font = /\\f\s*(?:["“]([^"”]*)|(\S+))/i.exec(code)?.slice(1).join('') ?? style.font;
  if (number > 0xff || /\\u\b/i.test(code)) return [text(String.fromCodePoint(number), { font })];
  return [
    text(symbolFontOf(font) ? privateUse(number) : iconv.decode(Buffer.of(number), 'cp1252'), { font }),
  ];
}

/** The equation field of early versions. Word also writes a word with a pronunciation guide as one. */
function equationOf({ code }: Field): Item[] | undefined {
  const guided = /\\o(?:\s*\\a\w)?\s*\(\s*\\s\s*\\(?:up|do)[\s\d]*\([^()]*\)[,;]([^()]*)\)\s*$/i.exec(code);
  if (guided) return [text(guided[1])];
  const fraction = /^\s*EQ\s*\\f\s*\(([^()\\;]+)[,;]([^()\\,;]+)\)\s*$/i.exec(code);
  if (fraction)
    return [
      text(fraction[1].trim(), { position: 'raised' }),
      text('/'),
      text(fraction[2].trim(), { position: 'lowered' }),
    ];
  const moved = /^\s*EQ\s*\\s\s*\\(up|do)[\s\d]*\(([^()\\]*)\)\s*$/i.exec(code);
  return moved ? [text(moved[2], { position: /up/i.test(moved[1]) ? 'raised' : 'lowered' })] : undefined;
}

function workedOut(field: Field): Item[] | undefined {
  const [name, { form }] = [nameOf(field), field];
  if (name === 'SYMBOL') return symbolOf(field);
  if (name === 'EQ') return equationOf(field);
  if (name === 'FORMCHECKBOX' && form) return [{ kind: 'box', isTicked: (form.choice ?? 0) > 0 }];
  const entry = name === 'FORMDROPDOWN' ? form?.entries[form.choice ?? 0] : undefined;
  return entry === undefined ? undefined : [text(entry)];
}

function buttonOf({ code }: Field): Item[] {
  const [start, macro] = BUTTON.exec(code) ?? [];
  if (!start) return [];
  const shown = code.slice(start.length).trim();
  // A button with no macro is there to be typed over, unless it is a check box.
  const isPrompt = /^(?:NoMacro|None|DoFieldClick)$/i.test(macro!) && shown.length > 2;
  return [isPrompt ? { kind: 'left-out', noun: FORM_PROMPT } : text(shown)];
}

function withoutResult(field: Field): Item[] {
  const name = nameOf(field);
  if (name === 'EQ') return [{ kind: 'left-out', noun: 'equation' }];
  if (name === 'FORMCHECKBOX')
    return [
      { kind: 'box', isTicked: false },
      {
        kind: 'remark',
        line: 'It does not store whether some of its check boxes are ticked. They are shown as empty.',
      },
    ];
  // A result that is stored and empty is what the author saw.
  if (field.stage !== 'code' && name !== 'FORMDROPDOWN' && name !== 'SYMBOL') return [];
  const given = name === 'QUOTE' ? /"([^"]*)"/.exec(field.code)?.[1] : field.form?.defaultText;
  if (given) return [text(given)];
  const isLost = FETCHES.test(name) || name === 'FORMDROPDOWN' || name === 'SYMBOL';
  return isLost ? [{ kind: 'left-out', noun: 'unfilled field' }] : [];
}

/** All of a text's items pass through here, and those that are seen go on. */
export class Fields {
  readonly #open: Field[] = [];
  readonly #emit: (item: Item) => void;

  constructor(emit: (item: Item) => void) {
    this.#emit = emit;
  }

  get depth(): number {
    return this.#open.length;
  }

  get isInCode(): boolean {
    return this.#open.at(-1)?.stage === 'code';
  }

  get hasCode(): boolean {
    return /\S/.test(this.#open.at(-1)?.code ?? '');
  }

  start(style: TextStyle, form?: FormData): void {
    this.#open.push({ code: '', style, form, stage: 'code', hasResult: false, hasSwallowed: false });
  }

  add(item: Item): void {
    const isSeen = item.kind !== 'text' || /\S/.test(item.text);
    for (let at = this.#open.length - 1; at >= 0; at--) {
      const field = this.#open[at];
      if (field.stage === 'result') field.hasResult ||= isSeen;
      else {
        field.hasSwallowed ||= isSeen && (field.stage === 'skipped' || at < this.#open.length - 1);
        if (field.stage === 'code' && item.kind === 'text') this.#addCode(field, item);
        return;
      }
    }
    this.#emit(item);
  }

  startResult(): void {
    if (!this.isInCode) return;
    const field = this.#open.at(-1)!;
    const items = workedOut(field);
    field.stage = 'result';
    this.#addAs(field, items ?? buttonOf(field));
    if (items) field.stage = 'skipped';
  }

  end(): void {
    const field = this.#open.pop();
    if (!field || field.stage === 'skipped' || field.hasResult) return;
    const isButton = field.stage === 'code' && BUTTON.test(field.code);
    this.#addAs(field, isButton ? buttonOf(field) : (workedOut(field) ?? withoutResult(field)));
  }

  /** Ends the fields that should have ended by a paragraph's end, or with `all` every one. */
  endUnclosed(all = false): void {
    for (let field; (field = this.#open.at(-1)) && (all || field.stage === 'skipped');) {
      this.end();
      if (field.hasSwallowed)
        this.#emit({ kind: 'remark', line: 'It has a damaged field, whose words were left out.' });
    }
  }

  #addCode(field: Field, { text: code, font, position, removed }: Item & { text: string }): void {
    if (field.code.length > LONGEST_CODE) return;
    if (!/\S/.test(field.code)) field.style = { font, position, removed: field.style.removed ?? removed };
    else if (removed === 'deleted') return;
    field.code += BUTTON.test(field.code)
      ? withSymbols(code.slice(0, LONGEST_CODE), font)
      : code.slice(0, LONGEST_CODE);
  }

  #addAs({ style: { position, removed } }: Field, items: Item[]): void {
    for (const item of items) this.add({ position, removed, ...item });
  }
}
