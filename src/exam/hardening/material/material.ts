import { idOf } from '../../../platform/hash.ts';
import { searchOver } from '../related.ts';
import type { Anchor, MaterialKind, Source } from '../views.ts';
import { joinNeighbours, passageAround, piecesOf, quoteFinder, haveCommonRun } from './quotes.ts';

const PASSAGE_CHARACTERS = 1200;
/** What fits beside a question in a context of 4,000 tokens. */
export const READINGS_CHARACTERS = 7000;
/** About eight words. */
const SAME_WORDS = 40;

export interface MaterialFile {
  name: string;
  kind: MaterialKind;
  text: string;
  /** Whether a model has read it for anchors. */
  listed: boolean;
}

/** The course's material, as it stood when a run was planned. */
export interface Material {
  files: MaterialFile[];
  anchors: Anchor[];
  openBook: boolean;
}

export const NO_MATERIAL: Material = { files: [], anchors: [], openBook: false };

/** Caches the result for each argument, for as long as that object is in use. */
function remembered<From extends object, Value>(work: (from: From) => Value): (from: From) => Value {
  const known = new WeakMap<From, Value>();
  return (from) => known.get(from) ?? known.set(from, work(from)).get(from)!;
}

/** Cuts a text into pieces of at most `size` characters, between paragraphs where it can. */
export function cutText(text: string, size: number): string[] {
  const byWords = new RegExp(`\\S[^]{0,${size - 1}}(?=\\s|$)|\\S{${size}}`, 'g');
  const pieces: string[] = [];
  for (const part of text
    .split('\n\n')
    .flatMap((block) => (block.length > size ? (block.match(byWords) ?? []) : block))) {
    const fits = pieces.length > 0 && pieces.at(-1)!.length + part.length + 2 <= size;
    pieces.push(fits ? `${pieces.pop()}\n\n${part}` : part);
  }
  return pieces.filter((piece) => piece.trim() !== '');
}

const passagesOf = remembered(({ text }: MaterialFile) => cutText(text, PASSAGE_CHARACTERS));
const finderOf = remembered(({ text }: MaterialFile) => quoteFinder(text));

/** Those of the quotations that the files really hold, in the files' own words. */
export function sourcesIn(files: readonly MaterialFile[], quotes: readonly string[]): Source[] {
  const found = quotes.flatMap((whole) => {
    const find = (quote: string): Source[] =>
      files.flatMap((file) => [finderOf(file)(quote) ?? []].flat().map((own) => ({ file: file.name, quote: own })));
    const [intact] = find(whole);
    return intact ?? piecesOf(whole).flatMap((piece) => find(piece).slice(0, 1));
  });
  return files.flatMap(({ name, text }) =>
    joinNeighbours(
      text,
      found.flatMap(({ file, quote }) => (file === name ? quote : [])),
    ).map((quote) => ({ file: name, quote })),
  );
}

export function anchorOf(about: Omit<Anchor, 'id' | 'struck'>): Anchor {
  return { id: idOf([about.file, about.quotes]).slice(0, 12), ...about, struck: false };
}

export function isQuoting(anchor: Anchor, { file, quote }: Source): boolean {
  return anchor.file === file && anchor.quotes.some((own) => haveCommonRun(own, quote, SAME_WORDS));
}

export const sourcesOf = ({ file, quotes }: Anchor): Source[] => quotes.map((quote) => ({ file, quote }));

export function fileNamed({ files }: Material, name: string): MaterialFile | undefined {
  return files.find((file) => file.name === name);
}

/** Whether students will have the file in front of them. */
export function isAtHand(material: Material, name: string): boolean {
  return material.openBook && fileNamed(material, name)?.kind !== 'in-class';
}

export function isUsable(material: Material, anchor: Anchor): boolean {
  return !anchor.struck && (anchor.toLearn || isAtHand(material, anchor.file));
}

/**
 * A file whose anchors have not been listed offers its passages instead, and the rewriting model judges which are fair
 * to use.
 */
const usableAnchors = remembered((material: Material): Anchor[] => [
  ...material.anchors.filter((anchor) => isUsable(material, anchor)),
  ...material.files
    .filter(({ listed }) => !listed)
    .flatMap((file) =>
      passagesOf(file).map((passage) =>
        anchorOf({ file: file.name, title: 'A passage', kind: 'case', quotes: [passage], toLearn: true }),
      ),
    ),
]);

const anchorSearch = remembered((material: Material) =>
  searchOver(usableAnchors(material).map(({ title, quotes }) => [title, ...quotes].join(' '))),
);

/** The anchors that a question may rest on, those that share most words with it first. */
export function anchorsFor(material: Material, kinds: readonly MaterialKind[], question: string): Anchor[] {
  const anchors = usableAnchors(material);
  const names = new Set(material.files.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name));
  return [...new Set([...anchorSearch(material)(question), ...anchors.keys()])]
    .map((index) => anchors[index]!)
    .filter(({ file }) => names.has(file));
}

/** The passage that each source stands in, or null where it has gone. */
function passagesAround(material: Material, sources: readonly Source[]): (string | null)[] {
  return sources.map(({ file, quote }) => passageAround(fileNamed(material, file)?.text ?? '', quote));
}

/** Differs once any of the sources' passages has changed. */
export function passagesIdOf(material: Material, sources: readonly Source[]): string | null {
  return sources.length > 0 ? idOf(passagesAround(material, sources)) : null;
}

const handedOut = remembered((material: Material) => {
  const passages = material.files.filter(({ kind }) => kind === 'reading').flatMap(passagesOf);
  return { passages, search: searchOver(passages) };
});

/** What a student would paste in beside a question: its sources, and the handed-out passages that bear on it. */
export function readingsFor(material: Material, question: string, sources: readonly Source[]): string | null {
  const { passages, search } = handedOut(material);
  const needed = [...new Set(passagesAround(material, sources))].filter((passage) => passage !== null);
  let room = READINGS_CHARACTERS - needed.join('').length;
  const chosen: number[] = [];
  for (const index of new Set([...search([question, ...needed].join(' ')), ...passages.keys()])) {
    if ((room -= passages[index]!.length) < 0) break;
    chosen.push(index);
  }
  const related = chosen.toSorted((a, b) => a - b).map((index) => passages[index]!);
  const missing = needed.filter((passage) => !related.some((other) => other.includes(passage)));
  return [...related, ...missing].join('\n\n') || null;
}
