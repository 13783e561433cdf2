import type { PhrasingContent } from 'mdast';
import type { Opaque } from '../../questions/content.ts';
import { mathmlToLatex } from '../maths.ts';
import { findAll, outerSource, parseHtml, textOf, type XmlElement } from '../xml.ts';
import type { HtmlContext } from './context.ts';
import { onDisplay } from './text.ts';

const MEDIA: Record<string, string> = {
  audio: 'Audio',
  video: 'Video',
  iframe: 'Embedded page',
  embed: 'Embedded object',
  object: 'Embedded object',
  applet: 'Embedded object',
  canvas: 'Drawing',
  svg: 'Drawing',
};

export function isEmbedded(element: XmlElement): boolean {
  const { local } = element;
  return (
    local === 'img' || local === 'math' || local === 'script' || Object.hasOwn(MEDIA, local) || isAttachment(element)
  );
}

/** A link to a recording or a data file of the course is as much a part of the question as a figure. */
function isAttachment(element: XmlElement): boolean {
  const isOwn = element.local === 'a' && /@@PLUGINFILE@@|CC.FILEBASE|@X@/.test(element.attributes.href ?? '');
  return isOwn && findAll(element, 'img').length === 0;
}

/** A picture, an equation, or something that can only be kept as it is. Nothing is fetched. */
export function embeddedNode(element: XmlElement, source: string, context: HtmlContext): PhrasingContent {
  const { local, attributes } = element;
  const markup = outerSource(source, element);
  const kept = (role: Opaque['role'], value: string, message: string): Opaque => {
    context.report(message);
    return { type: 'opaque', role, format: 'html', value, source: markup };
  };
  if (local === 'a') {
    const value = textOf(element).replace(/\s+/g, ' ').trim() || '[File]';
    return { type: 'opaque', role: 'figure', format: 'html', value, source: markup };
  }
  const latex = latexOf(element);
  if (latex) {
    const node: PhrasingContent = { type: 'inlineMath', value: latex };
    if (attributes.display === 'block') onDisplay.add(node);
    return node;
  }
  if (local === 'math') return kept('figure', '[Equation]', 'An equation could not be read. It is kept as it is.');
  if (local === 'script') return kept('markup', '[Script]', 'A script is kept as it is, and is never run.');
  if (local !== 'img' && !(local === 'object' && attributes.type?.startsWith('image/'))) {
    return kept('figure', `[${MEDIA[local]}]`, `${MEDIA[local]} content is kept, but cannot be shown to a model.`);
  }
  const address = attributes.src ?? attributes.data ?? '';
  const alt = (attributes.alt ?? textOf(element)).replace(/\s+/g, ' ').trim();
  const url = context.picture(address);
  if (url) return { type: 'image', url, alt };
  const why = /^(https?:)?\/\//i.test(address) ? 'is on the web, and Thistle fetches nothing' : 'is not in the file';
  return kept('figure', alt ? `[Picture: ${alt}]` : '[Picture]', `The picture ${address.slice(0, 200)} ${why}.`);
}

/** Canvas and the MathType editor show an equation as a picture, and keep its source in an attribute. */
function latexOf(element: XmlElement): string | null {
  const { local, attributes } = element;
  if (local === 'script') return attributes.type?.startsWith('math/tex') ? textOf(element).trim() : null;
  if (local === 'math') return mathmlToLatex(element);
  const typed = attributes['data-equation-content'];
  if (typed?.trim()) return typed.trim();
  const mathml = attributes['data-mathml']?.replace(/[«»¨§]/g, (mark) => '<>"&'['«»¨§'.indexOf(mark)]!);
  const math = mathml && parseHtml(mathml).find((node) => typeof node !== 'string');
  if (math) return mathmlToLatex(math);
  if (!attributes.class?.includes('equation_image')) return null;
  return (attributes.title ?? attributes.alt ?? '').replace(/^LaTeX:/, '').trim();
}
