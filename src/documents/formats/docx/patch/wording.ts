import { type Atom, type Piece, plainText } from '../atoms.ts';
import type { Paragraph } from '../read/paragraphs.ts';
import { EMPHASES, type Emphasis } from '../read/styles.ts';
import { isSymbolFont } from '../read/symbol-fonts.ts';
import { piecesXml } from '../write/writer.ts';
import { type Properties, restyled, without } from '../write/properties.ts';
import { compare, glyphsOf } from './compare.ts';
import { type Draft, reformat } from './draft.ts';
import { applyGlyphEdits, type GlyphEdit, runProperties } from './runs.ts';

const HIGHLIGHT = ['highlight', 'shd', 'color', 'rStyle'];

function unmarked(properties: Properties, { optionColour }: Paragraph): Properties {
  return { ...without(properties, ...HIGHLIGHT), color: optionColour && `<w:color w:val="${optionColour}"/>` };
}

/** The formatting that most of these atoms have. */
function commonest(draft: Draft, atoms: Atom[]): Atom | undefined {
  const looks = Map.groupBy(atoms, (atom) => JSON.stringify(runProperties(draft, atom.run)));
  return [...looks.values()].sort((a, b) => plainText(b).length - plainText(a).length)[0]?.[0];
}

/** New words look like most of the old ones, and new code like the old code. */
export function formatLike(
  draft: Draft,
  paragraph: Paragraph | undefined,
  plain: boolean,
): (piece: Piece) => Properties {
  // New words must not copy the formatting of an answer that is typed in colour at the paragraph's end.
  const answer = paragraph?.atoms.findIndex(({ text, element }) => !element && text === '\tAnswer: ') ?? -1;
  const typed = (paragraph?.atoms.slice(0, answer < 0 ? undefined : answer) ?? []).filter(
    ({ run, node, url, look }) => run && !node && !url && !isSymbolFont(look?.font ?? ''),
  );
  const { true: code = [], false: prose = [] } = Object.groupBy(
    typed,
    (atom) => `${atom.emphases.includes('code')}` as const,
  );
  const [codeModel, proseModel] = [commonest(draft, code), commonest(draft, prose)];
  return ({ emphases }) => {
    const model = (emphases.includes('code') ? codeModel : undefined) ?? proseModel ?? codeModel;
    const own = runProperties(draft, model?.run);
    return restyled(
      plain && paragraph && model?.look?.highlight ? unmarked(own, paragraph) : own,
      model?.emphases ?? [],
      emphases,
    );
  };
}

/** Bold or italics on nearly all of a question is how the paper sets its questions, so a rewrite is set the same way. */
function settingOf(changes: GlyphEdit[]): Emphasis[] {
  const lineEnd = changes.findIndex(({ character }) => character === '\n');
  const letters = changes
    .slice(0, lineEnd < 0 ? undefined : lineEnd)
    .filter(({ character }) => /\p{L}/u.test(character));
  return (['strong', 'emphasis'] as const).filter(
    (name) => letters.filter(({ piece }) => piece.emphases.includes(name)).length > letters.length * 0.7,
  );
}

/** Space at either end is not part of the block, and stays. */
function withoutEdges(changes: GlyphEdit[]): { lead?: GlyphEdit; inner: GlyphEdit[] } {
  const shows = ({ character }: GlyphEdit): boolean => character.trim() !== '';
  const first = Math.max(changes.findIndex(shows), 0);
  return { lead: changes[first - 1], inner: changes.slice(first, changes.findLastIndex(shows) + 1) };
}

interface Manner {
  /** Its indentation is part of a line of code. */
  isCode?: boolean;
  /** An option's bold may be its key, so it is never carried over. */
  isOption?: boolean;
  /** Takes off the highlight, colour and shading. */
  unmark?: boolean;
}

/** Makes a paragraph read as `pieces`, by changing only the words and the formatting that differ. */
export function reword(
  draft: Draft,
  paragraph: Paragraph,
  pieces: Piece[],
  { isCode, isOption, unmark = false }: Manner,
): void {
  const changes: GlyphEdit[] = glyphsOf(paragraph.atoms);
  const { lead, inner } = isCode ? { lead: undefined, inner: changes } : withoutEdges(changes);
  const wanted = glyphsOf(pieces);
  const steps = compare(inner, wanted);
  const setting = isOption || steps.every((step) => 'old' in step) ? [] : settingOf(inner);
  const lineEnd = wanted.findIndex(({ character }) => character === '\n');
  const firstLine = new Set(wanted.slice(0, lineEnd < 0 ? undefined : lineEnd));
  const withSetting = (emphases: Emphasis[], kept: Emphasis[]): Emphasis[] =>
    EMPHASES.filter((name) => emphases.includes(name) || kept.includes(name));
  const format = formatLike(draft, paragraph, unmark || paragraph.atoms.some((atom) => atom.boldForHighlight));

  let [previous, opening] = [lead, ''];
  const lost = new Set<Emphasis>();
  for (const step of steps) {
    if ('old' in step) {
      step.old.glyphs.forEach((change, at) => {
        const [now, next] = [change.piece, step.new.glyphs[at]!];
        const kept = firstLine.has(next) ? setting.filter((name) => now.emphases.includes(name)) : [];
        const emphases = withSetting(next.piece.emphases, kept);
        if (!change.character.trim() || now.node || emphases.join() === now.emphases.join()) return;
        const own = runProperties(draft, now.run);
        change.properties = restyled(now.boldForHighlight ? unmarked(own, paragraph) : own, now.emphases, emphases);
        for (const name of now.emphases.filter((old) => !emphases.includes(old))) lost.add(name);
      });
      previous = step.old.glyphs.at(-1);
      continue;
    }
    const dropped = step.dropped.flatMap((token) => token.glyphs);
    // Marks that are left on a line of their own keep the tab that sets them at the margin.
    if (step === steps[0] && step.added.length === 0 && dropped.at(-1)?.character === '\t') dropped.pop();
    for (const change of dropped) previous = Object.assign(change, { dropped: true });
    const added = step.added
      .flatMap((token) => token.glyphs)
      .map((glyph) => ({
        ...glyph.piece,
        text: glyph.character,
        emphases: withSetting(glyph.piece.emphases, firstLine.has(glyph) ? setting : []),
      }));
    if (previous) previous.after = (previous.after ?? '') + piecesXml(draft.writer, added, format);
    else opening += piecesXml(draft.writer, added, format);
  }

  // Spaces follow the words of their run, or an underline or a highlight would remain between them.
  const restyledRuns = new Map(
    changes.flatMap(({ piece, properties }) => (properties ? [[piece.run, properties] as const] : [])),
  );
  for (const change of changes) {
    if (!change.character.trim()) change.properties = restyledRuns.get(change.piece.run);
    if (unmark && change.piece.look?.highlight)
      change.properties = unmarked(change.properties ?? runProperties(draft, change.piece.run), paragraph);
  }
  applyGlyphEdits(draft, paragraph.element, changes, opening);
  // An automatic letter is formatted like the paragraph's mark.
  if ((unmark || (isOption && lost.size > 0)) && !draft.trackedAt) {
    reformat(draft, paragraph.element, (own, mark) => [
      without(own, 'shd', paragraph.style.includes('correct') ? 'pStyle' : ''),
      without(unmarked(restyled(mark, [...lost], []), paragraph), mark.color ? '' : 'color'),
    ]);
  }
}
