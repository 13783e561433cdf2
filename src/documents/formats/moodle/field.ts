import { emptyContent, type Content } from '../../questions/content.ts';
import { addAsset, mimeForName } from '../assets.ts';
import { inlinePicture, pathIn, type Report } from '../bank/reading.ts';
import type { Assets } from '../format.ts';
import type { HtmlContext } from '../html/context.ts';
import { child, childElements, markupOf, textOf, type XmlElement } from '../xml.ts';
import { readText, type TextFormat } from './text-formats.ts';

export const FORMAT_NAMES: Record<TextFormat, string> = {
  html: 'html',
  moodle: 'moodle_auto_format',
  plain: 'plain_text',
  markdown: 'markdown',
};

/** What reading any field of one question needs. A field is an element with a `<text>` and its `<file>`s. */
export interface Source extends Pick<HtmlContext, 'fields' | 'originals'> {
  xml: string;
  question: XmlElement;
  assets: Assets;
  report: Report;
}

/** A field that names no format has that of the question's text. */
export function formatOf(field: XmlElement | undefined, { question }: Pick<Source, 'question'>): TextFormat {
  const name = (field?.attributes.format ?? child(question, 'questiontext')?.attributes.format)?.toLowerCase();
  return (Object.keys(FORMAT_NAMES) as TextFormat[]).find((format) => FORMAT_NAMES[format] === name) ?? 'html';
}

export function rawText(field: XmlElement | undefined, xml: string): string {
  return markupOf(xml, child(field, 'text')).trim();
}

export function contextFor(field: XmlElement | undefined, source: Source): HtmlContext {
  const { assets, report, fields, originals } = source;
  const picture = (address: string): string | undefined => {
    if (address.startsWith('data:')) return inlinePicture(assets, address);
    const path = pathIn(address).replace('@@PLUGINFILE@@', '');
    const file = childElements(field, 'file').find(
      ({ attributes }) => `${attributes.path ?? '/'}${attributes.name}`.normalize() === path,
    );
    return file && addAsset(assets, Buffer.from(textOf(file), 'base64'), mimeForName(path));
  };
  return { picture, report, fields, originals };
}

export function readField(field: XmlElement | undefined, source: Source): Content {
  const text = rawText(field, source.xml);
  return text ? readText(text, formatOf(field, source), contextFor(field, source)) : emptyContent();
}
