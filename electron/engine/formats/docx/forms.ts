// The answers of a Word form: its fields, content controls and ActiveX controls.
import { elementAt, elementsOf, textIn, type XmlElement } from '../documents/xml.ts';
import { controlItems, storedControl, UNREAD_CONTROL } from '../word/active-x.ts';
import type { FormData } from '../word/fields.ts';
import { FORM_PROMPT, type Item } from '../word/items.ts';
import { attribute, descendants, flagAt, isOn, numberOf, valueAt } from './elements.ts';
import { pathFrom, type Package, type Part } from './package.ts';

/** The custom XML that content controls are bound to, by its id in capitals. */
export type Stores = Map<string | undefined, XmlElement>;

/** Text boxes and combo boxes, and then check boxes, option buttons and toggle buttons. */
const CONTROL_CLASS = /^\{?8BD21D(?:([13])|[456])0-EC42-11CE-9E0D-00AA006002F3/i;

export function formDataOf(data: XmlElement | undefined): FormData | undefined {
  const [box, list] = [elementAt(data, 'checkBox'), elementAt(data, 'ddList')];
  if (box)
    return {
      kind: 'FORMCHECKBOX',
      choice: Number(flagAt(box, 'checked') ?? flagAt(box, 'default') ?? 0),
      entries: [],
    };
  if (!list) return data && { entries: [], defaultText: valueAt(data, 'textInput', 'default') };
  return {
    kind: 'FORMDROPDOWN',
    choice: numberOf(valueAt(list, 'result') ?? valueAt(list, 'default')),
    entries: elementsOf(list, 'listEntry').map((entry) => valueAt(entry) ?? ''),
  };
}

export async function storesOf(files: Package, main: Part): Promise<Stores> {
  const stores: Stores = new Map();
  if (descendants(main.root, 'dataBinding').length === 0) return stores;
  for (const { type, path } of main.relations.values()) {
    const store = type === 'customXml' ? await files.part(path) : undefined;
    const about = store?.relations.values().find((own) => own.type === 'customXmlProps');
    const id = attribute((await files.part(about?.path))?.root, 'itemID');
    if (store && id) stores.set(id.toUpperCase(), store.root);
  }
  return stores;
}

/** Word shows the bound value when it opens the file, and programs that fill in a form often change only that. */
function boundValue(binding: XmlElement | undefined, stores: Stores): string | undefined {
  const store = stores.get(attribute(binding, 'storeItemID')?.toUpperCase());
  let element: XmlElement | undefined = store && { name: '', attributes: {}, children: [store] };
  for (const step of attribute(binding, 'xpath')?.split('/').slice(1) ?? []) {
    const [, isAttribute, name, place = '1'] = /^(@)?(?:[\w.-]+:)?([^:[\]]+)(?:\[(\d+)\])?$/.exec(step) ?? [];
    if (isAttribute) return attribute(element, name);
    element = elementsOf(element, name)[Number(place) - 1];
  }
  return element?.children.every((child) => typeof child === 'string') ? textIn(element) : undefined;
}

/** What stands for a content control's own text, where that is not its answer. */
export function answerOf(control: XmlElement, stores: Stores): Item | undefined {
  const properties = elementAt(control, 'sdtPr');
  const bound = boundValue(elementAt(properties, 'dataBinding'), stores) || undefined;
  const box = elementAt(properties, 'checkbox');
  if (box) return { kind: 'box', isTicked: bound ? isOn(bound) : (flagAt(box, 'checked') ?? false) };
  const list = elementAt(properties, 'dropDownList') ?? elementAt(properties, 'comboBox');
  const labelOf = (value: string): string | undefined =>
    attribute(
      elementsOf(list, 'listItem').find((entry) => attribute(entry, 'value') === value),
      'displayText',
    );
  const isPrompt = flagAt(properties, 'showingPlcHdr');
  if (bound && (list || elementAt(properties, 'text') || (isPrompt && elementAt(properties, 'date'))))
    return { kind: 'text', text: labelOf(bound) ?? bound };
  const shown = list && descendants(control, 't').map(textIn).join('');
  if (isPrompt || (shown && shown === labelOf(''))) return { kind: 'left-out', noun: FORM_PROMPT };
  const last = shown === '' ? attribute(list, 'lastValue') : undefined;
  return last ? { kind: 'text', text: labelOf(last) ?? last } : undefined;
}

export async function activeXItems(files: Package, path: string | undefined): Promise<Item[]> {
  const control = await files.part(path);
  const known = CONTROL_CLASS.exec(attribute(control?.root, 'classid') ?? '');
  if (!control || !known) return [UNREAD_CONTROL];
  const kind = known[1] ? 'text' : 'box';
  const stored = await files.bytes(pathFrom(control, control.root, 'id'));
  if (stored) return storedControl(kind, stored);
  const listed = new Map(
    elementsOf(control.root, 'ocxPr').map((own) => [attribute(own, 'name'), attribute(own, 'value')]),
  );
  return listed.size > 0
    ? controlItems(kind, listed.get('Value') ?? '', listed.get('Caption') ?? '')
    : [UNREAD_CONTROL];
}
