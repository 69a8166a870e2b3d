// When a CDA document was written. Its own time may be when a machine scanned or assembled it, years later.
import { firstDated, plainDate } from '../dates.ts';
import { elementAt, elementsOf, type XmlElement } from '../documents/xml.ts';

const timeOf = (element: XmlElement | undefined): string | undefined =>
  element?.attributes.value ?? elementAt(element, 'low')?.attributes.value;

export const ownTimeOf = (root: XmlElement): string | undefined => timeOf(elementAt(root, 'effectiveTime'));

export function whenWritten(root: XmlElement): { date?: string; time?: string } {
  const own = ownTimeOf(root);
  const authored = elementsOf(root, 'author')
    .filter((author) => !elementAt(author, 'assignedAuthor', 'assignedAuthoringDevice'))
    .map((author) => timeOf(elementAt(author, 'time')))
    .filter(plainDate)
    .sort()
    .at(-1);
  const isEarlier = (plainDate(authored) ?? '') < (plainDate(own) ?? '');
  return firstDated([
    isEarlier ? authored : undefined,
    own,
    authored,
    timeOf(elementAt(root, 'legalAuthenticator', 'time')),
    timeOf(elementAt(root, 'componentOf', 'encompassingEncounter', 'effectiveTime')),
  ]);
}
