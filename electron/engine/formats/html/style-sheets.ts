// The cascade of a page's own style sheets. One that is outside the page is never fetched.
import { compile } from 'css-select';
import { generate, ident, type CssNode, type Selector } from 'css-tree';
import type { AnyNode, Document, Element } from 'domhandler';
import type { Omissions } from '../layout/omissions.ts';
import { declarationsAmong, parseCss, type Declaration, type Declared } from './declarations.ts';
import { isForScreen } from './media.ts';
import { elementsIn, named, wordsIn } from './tree.ts';

const OUTSIDE =
  'It refers to a style sheet outside the file, which Chartmark never fetches. Any words that the sheet hides or strikes out were read.';
const GROUPS = named('media supports layer');
/** Nobody is pointing at the page, or typing in it. */
const STATES = Object.fromEntries(
  ['focus', 'focus-within', 'focus-visible', 'target'].map((name) => [name, () => false]),
);
const ID = 2 ** 20;
const CLASS = 2 ** 10;

/** Backgrounds are asked for seldom, and their rules, such as those for striped tables, are slow to test. */
export type Target = 'element' | 'background' | 'before' | 'after';

interface Rule {
  selector: string;
  matches?: (element: Element) => boolean;
  specificity: number;
  order: number;
  declarations: Declaration[];
}

function specificityOf(node: CssNode): number {
  if (node.type === 'IdSelector') return ID;
  if (node.type === 'ClassSelector' || node.type === 'AttributeSelector') return CLASS;
  if (node.type === 'TypeSelector') return node.name === '*' ? 0 : 1;
  if (node.type === 'Selector') return node.children.reduce((sum, part) => sum + specificityOf(part), 0);
  if (node.type === 'SelectorList')
    return node.children.reduce((most, one) => Math.max(most, specificityOf(one)), 0);
  if (node.type !== 'PseudoClassSelector' || node.name === 'where') return 0;
  return node.children?.first?.type === 'SelectorList' ? specificityOf(node.children.first) : CLASS;
}

/** What an element must have for the selector to be worth testing on it. */
function keyOf(parts: CssNode[]): string {
  const last = parts.slice(parts.findLastIndex(({ type }) => type === 'Combinator') + 1);
  for (const [type, sign] of [
    ['IdSelector', '#'],
    ['ClassSelector', '.'],
    ['TypeSelector', ''],
  ]) {
    const part = last.find((own) => own.type === type);
    if (part && 'name' in part) return sign + ident.decode(String(part.name)).toLowerCase();
  }
  return '*';
}

const canRemove = ({ property, value }: Declaration): boolean =>
  /^(?:display none|visibility hidden|text-decoration .*line-through)/.test(`${property} ${value}`);

export class StyleSheets {
  /** False if some are outside the page. */
  areWhole = true;
  readonly #rules = new Map<Target, Map<string, Rule[]>>();
  readonly #inline = new Map<string, Declaration[]>();
  readonly #omissions: Omissions;
  readonly #quirksMode: boolean;
  #count = 0;

  constructor(document: Document, omissions: Omissions) {
    this.#omissions = omissions;
    this.#quirksMode = document['x-mode'] === 'quirks';
    for (const element of elementsIn(document)) {
      const { name, attribs } = element;
      if ((name !== 'style' && name !== 'link') || !isForScreen(attribs.media)) continue;
      if (name === 'link') this.areWhole &&= !/^\s*stylesheet\s*$/i.test(attribs.rel ?? '');
      else this.#addAll(this.#parse(wordsIn(element).replace(/<!\[CDATA\[|\]\]>/g, ''), 'stylesheet'));
    }
    if (!this.areWhole) omissions.remark(OUTSIDE);
  }

  declared(element: Element, target: Target = 'element'): Declared {
    const { id, class: classes, style } = element.attribs;
    const index = this.#rules.get(target);
    const keys = index && [
      '*',
      element.name,
      `#${id}`,
      ...(classes?.split(/\s+/).map((own) => `.${own}`) ?? []),
    ];
    const declarations = (keys ?? [])
      .flatMap((key) => index!.get(key.toLowerCase())?.filter((rule) => this.#matches(rule, element)) ?? [])
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order)
      .flatMap((rule) => rule.declarations)
      .concat(
        style && target !== 'before' && target !== 'after'
          ? this.#inline.getOrInsertComputed(style, () =>
              declarationsAmong(this.#parse(style, 'declarationList')),
            )
          : [],
      );
    const declared: Declared = {};
    for (const { property, value } of declarations.sort((a, b) => +a.isImportant - +b.isImportant))
      declared[property] = value;
    return declared;
  }

  #parse(...given: Parameters<typeof parseCss>): CssNode[] {
    const nodes = parseCss(...given);
    if (!nodes) this.#notUnderstood();
    return nodes ?? [];
  }

  #addAll(nodes: Iterable<CssNode>): void {
    for (const node of nodes) {
      if (node.type === 'Atrule') {
        const name = node.name.toLowerCase();
        const condition = node.prelude ? generate(node.prelude) : '';
        const applies = name === 'media' ? isForScreen(condition) : !/^\s*not\b/i.test(condition);
        if (name === 'import') this.areWhole &&= /\bfonts?\b/i.test(condition);
        else if (GROUPS.has(name) && applies) this.#addAll(node.block?.children ?? []);
      } else if (node.type === 'Rule' && node.prelude.type === 'SelectorList') {
        const declarations = declarationsAmong(node.block.children);
        for (const selector of declarations.length > 0 ? node.prelude.children : [])
          this.#add(selector as Selector, declarations);
        const nested = node.block.children.toArray().filter(({ type }) => type !== 'Declaration');
        if (
          nested.some((own) => /none|hidden|line-through/i.test(generate(own)) && generate(own).includes('{'))
        )
          this.#notUnderstood();
      }
    }
  }

  #add(selector: Selector, declarations: Declaration[]): void {
    const parts = selector.children.toArray();
    const last = parts.at(-1);
    const pseudo =
      last?.type === 'PseudoElementSelector' || last?.type === 'PseudoClassSelector' ? last.name : '';
    const side = pseudo === 'before' || pseudo === 'after' ? pseudo : undefined;
    if (side) parts.pop();
    else if (parts.some(({ type }) => type === 'PseudoElementSelector')) return;
    const isOpen = parts.length === 0 || parts.at(-1)!.type === 'Combinator';
    const rule = {
      selector:
        parts.map((part) => (part.type === 'Combinator' ? part.name : generate(part))).join('') +
        (isOpen ? '*' : ''),
      specificity: specificityOf(selector),
      order: this.#count++,
    };
    const targetOf = ({ property }: Declaration): Target =>
      side ?? (property === 'background' ? property : 'element');
    for (const [target, own] of Map.groupBy(declarations, targetOf))
      this.#rules
        .getOrInsert(target, new Map())
        .getOrInsert(keyOf(parts), [])
        .push({ ...rule, declarations: own });
  }

  #matches(rule: Rule, element: Element): boolean {
    try {
      rule.matches ??= compile<AnyNode, Element>(rule.selector, {
        quirksMode: this.#quirksMode,
        pseudos: STATES,
      });
    } catch {
      rule.matches = () => false;
      // A name that starts with a dash is for one make of browser.
      if (rule.declarations.some(canRemove) && !rule.selector.includes(':-')) this.#notUnderstood();
    }
    return rule.matches(element);
  }

  #notUnderstood(): void {
    this.#omissions.notUnderstood(
      'a rule of its style sheet, which may hide or strike out a passage',
      'read',
    );
  }
}
