/** The words of a list that is written with spaces or line breaks between them. */
export const wordSet = (list: string): Set<string> => new Set(list.trim().split(/\s+/));
