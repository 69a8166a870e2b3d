// The control words of RTF 1.9.1 that stand for characters, and the groups that hold nothing an author sees.
const allMeaning = (character: string, words: string): [string, string][] =>
  words.split(' ').map((word) => [word, character]);

export const CHARACTERS = new Map([
  ...allMeaning('\n', 'line page column'),
  ...allMeaning('\t', 'tab pmartabql pmartabqc pmartabqr pindtabql pindtabqc pindtabqr'),
  ...allMeaning(' ', 'emspace enspace qmspace'),
  ['~', '\u00A0'],
  ['_', '-'],
  ['lquote', '‘'],
  ['rquote', '’'],
  ['ldblquote', '“'],
  ['rdblquote', '”'],
  ['bullet', '•'],
  ['endash', '–'],
  ['emdash', '—'],
]);

export const PARAGRAPH_ENDS = new Set(['par', 'sect', '\n', '\r']);

const UNSEEN = [
  // Tables and settings of the document.
  'expandedcolortbl info filetbl revtbl rsidtbl xmlnstbl pgdsctbl pgptbl protusertbl userprops docvar',
  'generator template nextfile defchp defpap latentstyles themedata colorschememapping datastore mailmerge mmathPr',
  'password passwordhash writereservation writereservhash wgrffmtfilter fchars lchars xform private',
  'factoidname listpicture keycode fontemb fontfile panose falt fname docfmt txfieldtext listtag',
  // Bookmarks, index entries, the details of comments, and earlier formatting.
  'bkmkstart bkmkend protstart protend mvfmf mvfml mvtof mvtol xe tc tcn txe rxe xmlopen xmlclose xmlname xmlattrname xmlattrvalue',
  'atnid atnauthor atndate atnref atntime atnicn atnparent atrfstart atrfend oldcprops oldpprops oldsprops oldtprops',
  'pn pnseclvl ftnsep ftnsepc ftncn aftnsep aftnsepc aftncn ebcstart ebcend',
  // What is read through its field, object or shape, or is a copy for other readers.
  'fldinst fldtype formfield datafield objdata objclass objname picprop blipuid sp shprslt',
  'nonshppict nonesttables htmltag mhtmltag htmlbase hl',
];
export const UNSEEN_GROUPS = new Set(UNSEEN.join(' ').split(' '));

/** Groups that are marked as safe to skip, and hold ordinary content. */
export const SEEN_GROUPS = new Set(['cs', 'shppict', 'ud', 'do', 'nesttableprops', 'fldrslt', 'result']);
