import { UserError } from '../../../platform/errors.ts';
import { readPart, relatedName, relationshipsOf } from '../docx/package.ts';
import type { SourceFile } from '../format.ts';
import type { Block, Material } from '../paper/block.ts';
import { child, childElements, findAll, type XmlElement } from '../xml.ts';
import { unzip } from '../zip.ts';
import { chartBlocks, diagramBlocks, tableOf } from './graphics.ts';
import { isOn, resolved, type SlideBlock, textBlocks, textLine } from './text.ts';

const MAX_SLIDES = 2000;
/** The slide's number, the date, and the running header and footer. */
const FURNITURE = new Set(['sldNum', 'dt', 'ftr', 'hdr']);

interface Slide {
  /** The part that a relationship of the slide leads to. */
  related(id: string | undefined): XmlElement | undefined;
  layout: XmlElement | undefined;
  master: XmlElement | undefined;
}

function placeholderOf(shape: XmlElement): Record<string, string> | undefined {
  return child(childElements(shape)[0], 'nvPr', 'ph')?.attributes;
}

function isTitle(shape: XmlElement): boolean {
  return /^(?:title|ctrTitle)$/.test(placeholderOf(shape)?.type ?? '');
}

/** Authors park shapes beside the slide, where nobody sees them. */
function isOffSlide(shape: XmlElement, size: XmlElement | undefined): boolean {
  const frame = child(shape, 'xfrm') ?? child(shape, 'spPr', 'xfrm') ?? child(shape, 'grpSpPr', 'xfrm');
  if (frame?.attributes.rot) return false;
  return ['x', 'y'].some((axis) => {
    const start = Number(child(frame, 'off')?.attributes[axis]);
    const length = Number(child(frame, 'ext')?.attributes[`c${axis}`]);
    return start >= Number(size?.attributes[`c${axis}`]) || start + length < 0;
  });
}

/** The lists of paragraph styles that a shape's text falls back on, the nearest first. */
function listStyles(shape: XmlElement, { layout, master }: Slide): (XmlElement | undefined)[] {
  const own = child(shape, 'txBody', 'lstStyle');
  const placeholder = placeholderOf(shape);
  if (!placeholder) return [own];
  const inherited = findAll(layout, 'sp').find((each) => placeholderOf(each)?.idx === placeholder.idx);
  const body = placeholder.type === 'subTitle' ? undefined : child(master, 'txStyles', 'bodyStyle');
  return [own, child(inherited, 'txBody', 'lstStyle'), body];
}

function shapeBlocks(shape: XmlElement, slide: Slide): SlideBlock[] {
  if (isOn(child(childElements(shape)[0], 'cNvPr')?.attributes.hidden)) return [];
  if (shape.local === 'grpSp') return resolved(shape).flatMap((inner) => shapeBlocks(inner, slide));
  if (FURNITURE.has(placeholderOf(shape)?.type ?? '')) return [];
  const body = child(shape, 'txBody');
  if (body && isTitle(shape)) return [{ node: { type: 'heading', depth: 2, children: textLine(body) } }];
  if (body) return textBlocks(body, listStyles(shape, slide));
  const [graphic] = childElements(child(shape, 'graphic', 'graphicData'));
  if (graphic?.local === 'tbl') return [{ node: tableOf(graphic) }];
  if (graphic?.local === 'relIds') return diagramBlocks(slide.related(graphic.attributes['r:dm']));
  return graphic?.local === 'chart' ? chartBlocks(slide.related(graphic.attributes['r:id'])) : [];
}

/** The slides that are shown, in their order: each one's title, then its shapes in PowerPoint's reading order. */
export function openPptx(file: SourceFile): Material {
  const entries = unzip(file, (name) => /\.(?:xml|rels)$/i.test(name));
  const main = relatedName(entries, '', 'officeDocument') ?? '';
  const presentation = readPart(entries, main)?.root;
  if (presentation?.local !== 'presentation')
    throw new UserError(`${file.name} is not a PowerPoint presentation. Open it, and save it as one (.pptx).`);
  const listed = childElements(child(presentation, 'sldIdLst'));
  if (listed.length > MAX_SLIDES)
    throw new UserError(
      `${file.name} has more than ${MAX_SLIDES.toLocaleString('en')} slides, which is the most that Thistle reads. Split it.`,
    );
  const targetsOf = (part: string): Map<string | undefined, string> =>
    new Map(relationshipsOf(entries, part).map(({ id, target }) => [id, target]));
  const designs = new Map<string | undefined, XmlElement | undefined>();
  const design = (name: string | undefined): XmlElement | undefined =>
    designs.get(name) ?? designs.set(name, readPart(entries, name)?.root).get(name);
  const slides = targetsOf(main);

  const blocks = listed.flatMap(({ attributes }, at): Block[] => {
    const part = readPart(entries, slides.get(attributes['r:id']));
    if (!part) throw new UserError(`${file.name} is damaged: slide ${at + 1} is missing. Open it, and save a copy.`);
    if (!isOn(part.root.attributes.show ?? '1')) return [];
    const [targets, layout] = [targetsOf(part.name), relatedName(entries, part.name, 'slideLayout')];
    const slide: Slide = {
      related: (id) => readPart(entries, targets.get(id))?.root,
      layout: design(layout),
      master: design(layout && relatedName(entries, layout, 'slideMaster')),
    };
    return resolved(child(part.root, 'cSld', 'spTree'))
      .filter((shape) => !isOffSlide(shape, child(presentation, 'sldSz')))
      .sort((a, b) => Number(isTitle(b)) - Number(isTitle(a)))
      .flatMap((shape) => shapeBlocks(shape, slide))
      .filter(({ node }) => !('children' in node) || node.children.length > 0)
      .map((block) => ({ ...block, where: `slide ${at + 1}` }));
  });
  return { blocks, problems: [] };
}
