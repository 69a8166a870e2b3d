// Writes documents for LibreOffice Writer, in its flat XML.

const NAMESPACES = {
  office: 'office:1.0',
  style: 'style:1.0',
  text: 'text:1.0',
  table: 'table:1.0',
  draw: 'drawing:1.0',
  form: 'form:1.0',
  fo: 'xsl-fo-compatible:1.0',
  svg: 'svg-compatible:1.0',
};

const textStyle = (name, properties) =>
  `<style:style style:name="${name}" style:family="text"><style:text-properties ${properties}/></style:style>`;
const paragraphStyle = (name, properties, text = '') =>
  `<style:style style:name="${name}" style:family="paragraph" style:parent-style-name="Standard"><style:paragraph-properties ${properties}/><style:text-properties ${text}/></style:style>`;
const columnsStyle = (count) =>
  `<style:style style:name="columns${count}" style:family="section"><style:section-properties><style:columns fo:column-count="${count}" fo:column-gap="0.6cm"/></style:section-properties></style:style>`;
const listStyle = (name, kind, attributes) =>
  `<text:list-style style:name="${name}"><text:list-level-style-${kind} text:level="1" ${attributes}>
    <style:list-level-properties text:list-level-position-and-space-mode="label-alignment">
    <style:list-level-label-alignment text:label-followed-by="listtab" fo:text-indent="-0.635cm" fo:margin-left="1.27cm"/>
    </style:list-level-properties></text:list-level-style-${kind}></text:list-style>`;
const cellStyle = (name, border) =>
  `<style:style style:name="${name}" style:family="table-cell"><style:table-cell-properties fo:padding="0.1cm" fo:border="${border}"/></style:style>`;

const STYLES = [
  textStyle('raised', 'style:text-position="super 58%"'),
  textStyle('lowered', 'style:text-position="sub 58%"'),
  textStyle('struck', 'style:text-line-through-style="solid" style:text-line-through-type="single"'),
  textStyle('twice', 'style:text-line-through-style="solid" style:text-line-through-type="double"'),
  textStyle('underlined', 'style:text-underline-style="solid" style:text-underline-width="auto"'),
  textStyle('highlighted', 'fo:background-color="#ffff00"'),
  textStyle('hidden', 'text:display="none"'),
  textStyle('Symbol', 'style:font-name="Symbol"'),
  textStyle('Wingdings', 'style:font-name="Wingdings"'),
  paragraphStyle('body', 'fo:margin-bottom="0.25cm"'),
  paragraphStyle('justified', 'fo:margin-bottom="0.25cm" fo:text-align="justify"'),
  paragraphStyle(
    'heading',
    'fo:margin-top="0.4cm" fo:margin-bottom="0.2cm" fo:keep-with-next="always"',
    'fo:font-size="14pt" fo:font-weight="bold"',
  ),
  columnsStyle(2),
  columnsStyle(3),
  listStyle('numbered', 'number', 'style:num-format="1" style:num-suffix="."'),
  listStyle('bulleted', 'bullet', 'text:bullet-char="•"'),
  cellStyle('ruled', '0.5pt solid #000000'),
  cellStyle('unruled', 'none'),
  `<style:style style:name="frame" style:family="graphic" style:parent-style-name="Frame"><style:graphic-properties style:wrap="none" style:vertical-pos="top" style:vertical-rel="paragraph" style:horizontal-pos="left" fo:padding="0.15cm" fo:border="0.5pt solid #000000"/></style:style>`,
  `<style:page-layout style:name="a4"><style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm"/>
    <style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
    <style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style></style:page-layout>`,
];

export const styled = (style, text) => `<text:span text:style-name="${style}">${text}</text:span>`;
export const paragraph = (text, style = 'body') => `<text:p text:style-name="${style}">${text}</text:p>`;
export const heading = (text) => paragraph(text, 'heading');
export const pageNumber = '<text:page-number text:select-page="current">1</text:page-number>';

export const footnote = (text, kind = 'footnote') =>
  `<text:note text:note-class="${kind}"><text:note-citation/><text:note-body>${paragraph(text, 'Footnote')}</text:note-body></text:note>`;

export const list = (style, items) =>
  `<text:list text:style-name="${style}">${items.map((item) => `<text:list-item>${paragraph(item, 'Standard')}</text:list-item>`).join('')}</text:list>`;

export const columns = (count, ...parts) =>
  `<text:section text:style-name="columns${count}" text:name="columns${count}">${parts.join('')}</text:section>`;

export const textBox = (...parts) =>
  paragraph(
    `<draw:frame draw:style-name="frame" text:anchor-type="paragraph" svg:width="9cm"><draw:text-box fo:min-height="1cm">${parts.join('')}</draw:text-box></draw:frame>`,
  );

/** A cell is its text, or `{ text, across, down }` if it is merged with others, whose places are null. */
export function table(style, rows) {
  const cellOf = (cell) => {
    if (cell === null) return '<table:covered-table-cell/>';
    const { text, across = 1, down = 1 } = typeof cell === 'string' ? { text: cell } : cell;
    const paragraphs = text.split('\n').map((line) => paragraph(line, 'Standard'));
    return `<table:table-cell table:style-name="${style}" table:number-columns-spanned="${across}" table:number-rows-spanned="${down}">${paragraphs.join('')}</table:table-cell>`;
  };
  const body = rows.map((row) => `<table:table-row>${row.map(cellOf).join('')}</table:table-row>`);
  return `<table:table><table:table-column table:number-columns-repeated="${rows[0].length}"/>${body.join('')}</table:table>`;
}

export function flatDocument({ body, header, footer }) {
  const namespaces = Object.entries(NAMESPACES).map(
    ([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}"`,
  );
  const fonts = ['Symbol', 'Wingdings'].map(
    (name) =>
      `<style:font-face style:name="${name}" svg:font-family="${name}" style:font-charset="x-symbol"/>`,
  );
  const margins = Object.entries({ header, footer }).map(([name, text]) =>
    text ? `<style:${name}>${paragraph(text, 'Standard')}</style:${name}>` : '',
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${namespaces.join(' ')} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:font-face-decls>${fonts.join('')}</office:font-face-decls>
<office:styles><style:style style:name="Standard" style:family="paragraph"/><style:style style:name="Frame" style:family="graphic"/>
${paragraphStyle('Footnote', 'fo:margin-left="0.6cm" fo:text-indent="-0.6cm"', 'fo:font-size="10pt"')}</office:styles>
<office:automatic-styles>${STYLES.join('\n')}</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="a4">${margins.join('')}</style:master-page></office:master-styles>
<office:body><office:text>${body.join('\n')}</office:text></office:body></office:document>`;
}
