import { tag } from '../../xml.ts';
import { NAMESPACES } from '../package.ts';
import { fieldXml, runXml, textXml } from './writer.ts';
import { CODE_FONT } from './properties.ts';

const ACCENT = '4B3869';

function spacing(before: number, after: number): string {
  return `<w:spacing w:before="${before}" w:after="${after}"/>`;
}

function type(points: number, colour: string): string {
  return `<w:color w:val="${colour}"/><w:sz w:val="${points * 2}"/><w:szCs w:val="${points * 2}"/>`;
}

function border(side: string, size: number, space: number, colour: string): string {
  return `<w:pBdr><w:${side} w:val="single" w:sz="${size}" w:space="${space}" w:color="${colour}"/></w:pBdr>`;
}

function heading(level: number, points: number): [string, string, string] {
  return [
    `heading ${level}`,
    `<w:keepNext/>${spacing(400, 100)}<w:outlineLvl w:val="${level - 1}"/>`,
    `<w:b/>${type(points, ACCENT)}`,
  ];
}

const MARKS_TAB = '<w:tabs><w:tab w:val="right" w:pos="9026"/></w:tabs>';

/** By id: the name, the paragraph properties and the run properties. */
const STYLES = {
  Title: ['Title', `<w:keepNext/>${border('bottom', 8, 6, ACCENT)}${spacing(0, 240)}`, `<w:b/>${type(20, ACCENT)}`],
  Heading1: heading(1, 14),
  Heading2: heading(2, 12),
  Heading3: heading(3, 11),
  Question: ['Question', `<w:keepLines/>${MARKS_TAB}${spacing(300, 80)}`, ''],
  Part: ['Question Part', `<w:keepLines/>${MARKS_TAB}${spacing(140, 80)}`, ''],
  BodyText: ['Body Text', spacing(80, 80), ''],
  Option: ['Option', `<w:keepLines/>${spacing(0, 50)}`, ''],
  Key: ['Marking Note', border('left', 18, 8, '2E6B45') + spacing(80, 80), type(10, '24553A')],
  Code: [
    'Code',
    `<w:shd w:val="clear" w:color="auto" w:fill="F4F4F4"/><w:spacing w:before="100" w:after="100" w:line="240" w:lineRule="auto"/><w:contextualSpacing/>`,
    `${CODE_FONT}<w:noProof/><w:sz w:val="19"/>`,
  ],
  Footer: ['footer', '<w:jc w:val="center"/>', type(9, '595959')],
} satisfies Record<string, [string, string, string]>;

export type StyleId = keyof typeof STYLES;

export const STYLES_XML = tag(
  'w:styles',
  NAMESPACES,
  '<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri"/><w:sz w:val="22"/><w:szCs w:val="22"/></w:rPr></w:rPrDefault><w:pPrDefault><w:pPr><w:spacing w:line="264" w:lineRule="auto"/></w:pPr></w:pPrDefault></w:docDefaults>',
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>',
  ...Object.entries(STYLES).map(
    ([id, [name, paragraph, run]]) =>
      `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr>${paragraph}</w:pPr><w:rPr>${run}</w:rPr></w:style>`,
  ),
);

/** Without this Word opens the document in compatibility mode. */
export const SETTINGS_XML = tag(
  'w:settings',
  NAMESPACES,
  '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>',
);

export function footerXml(note: string): string {
  const words = (text: string): string => runXml(textXml(text));
  const pages = words(`${note}Page `) + fieldXml('PAGE', words('1')) + words(' of ') + fieldXml('NUMPAGES', words('1'));
  return tag('w:ftr', NAMESPACES, `<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr>${pages}</w:p>`);
}

/** A4, with margins of an inch. */
export const PAGE_XML =
  '<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="708" w:footer="708" w:gutter="0"/></w:sectPr>';
