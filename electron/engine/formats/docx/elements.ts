// WordprocessingML's elements. Names are compared without their prefixes, so the strict namespaces read alike.
import { elementAt, type XmlElement } from '../documents/xml.ts';

export const childrenOf = (parent: XmlElement | undefined): XmlElement[] =>
  parent?.children.filter((child) => typeof child !== 'string') ?? [];

export function attribute(element: XmlElement | undefined, name: string): string | undefined {
  const attributes = element?.attributes ?? {};
  const usual = attributes[`w:${name}`];
  if (usual !== undefined) return usual;
  for (const key in attributes)
    if (key.endsWith(`:${name}`) && !key.startsWith('xmlns:')) return attributes[key];
  return attributes[name];
}

export const valueAt = (parent: XmlElement | undefined, ...names: string[]): string | undefined =>
  attribute(elementAt(parent, ...names), 'val');

export function numberOf(value: string | undefined): number | undefined {
  const number = parseFloat(value ?? '');
  return Number.isFinite(number) ? number : undefined;
}

export const isOn = (value: string | undefined): boolean => !/^(?:0|false|off)$/i.test(value ?? '');

/** Undefined where the setting is not given, and so is inherited. */
export function flagAt(parent: XmlElement | undefined, ...names: string[]): boolean | undefined {
  const element = elementAt(parent, ...names);
  return element && isOn(attribute(element, 'val'));
}

const TWIPS: Partial<Record<string, number>> = {
  in: 1440,
  cm: 567,
  mm: 56.7,
  pt: 20,
  pc: 240,
  pi: 240,
  px: 15,
};

/** `bare` is the size in twips of a length that names no unit. */
export function twipsOf(length: string | undefined, bare = 1): number | undefined {
  const number = numberOf(length);
  return number === undefined ? undefined : number * (TWIPS[length!.trim().slice(-2)] ?? bare);
}

/** The outermost elements of this name, at any depth. */
export function descendants(
  parent: XmlElement | undefined,
  name: string,
  found: XmlElement[] = [],
): XmlElement[] {
  for (const child of childrenOf(parent)) {
    if (child.name === name) found.push(child);
    else descendants(child, name, found);
  }
  return found;
}

const UNDERSTOOD = /^(?:wp[scg]|wp14|w1[45]|a14|v|cx\d*)$/;

/** The one form to read of content that is given in several. */
export function chosenForm(alternatives: XmlElement): XmlElement | undefined {
  const forms = childrenOf(alternatives);
  const isUnderstood = (form: XmlElement): boolean =>
    (attribute(form, 'Requires') ?? '').split(' ').every((prefix) => UNDERSTOOD.test(prefix));
  return (
    forms.find((form) => form.name === 'Choice' && isUnderstood(form)) ??
    forms.find((form) => form.name === 'Fallback' && childrenOf(form).length > 0) ??
    forms.at(0)
  );
}
