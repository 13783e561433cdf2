import {
  anchorsFor,
  isAtHand,
  isQuoting,
  isUsable,
  type Material,
  passagesIdOf,
  sourcesIn,
  sourcesOf,
} from '../material/material.ts';
import { RESTATED, haveCommonRun } from '../material/quotes.ts';
import { fullText } from '../prompts.ts';
import type { Anchor, MaterialKind, MoveInfo, Source } from '../views.ts';
import type { Move, MoveContext } from './move.ts';
import { askProposer, canBeRedrafted, rewriteFrom } from './proposing.ts';

/** How much of the material a proposer is shown at once. */
const OFFERED_CHARACTERS = 14_000;
/** How many anchors of a question can be genes. */
const TARGETS = 8;

const INSTRUCTION = `Make the question rest on one of the anchors: something particular to this course, which its students know and an AI cannot. Name it as the course does, so that they know exactly what is meant, but never restate its figures or rule, in the question or in an option. It must decide the answer: a solver who assumes the textbook rule or guesses a likely value must get a different one. The reasoning that the original tested must still earn the marks, so give fresh data to work on, and never ask for an anchor to be recited or for a result that the material prints. The best anchor is often the course’s running case, not the one nearest in words. Quote every sentence that a solver needs.`;
const CLOSED_BOOK =
  'Students will not have an anchor that is marked “from memory” in front of them, so need only its headline: a rule, or a figure or two.';

const CHECK =
  'This rewrite rests on the source on purpose, and has its own key. Students know the source; the rewrite must name it clearly enough for them, and must not restate it. It is unfair if it is trivia or mere recall of the source, if the source already prints its answer, if an option or one of the other questions reveals what the source says, if a general answer would satisfy its key, or if it needs more detail than students could be expected to have. The reasoning that the original tested must still earn the marks.';

function describe(material: Material, { title, kind, file, quotes }: Anchor): string {
  const heading = `${title} (${kind}, in ${file}${isAtHand(material, file) ? '' : '; from memory'})`;
  return [heading, ...quotes.map((quote) => quote.replace(/^/gm, '> '))].join('\n');
}

/**
 * The anchors to show the model, as many as fit. They are sorted by id, so that requests share a prefix for the prompt
 * cache.
 */
function offered(anchors: Anchor[]): Anchor[] {
  let room = OFFERED_CHARACTERS;
  const ordered = [
    ...new Set([...anchors.slice(0, TARGETS), ...anchors.filter(({ kind }) => kind === 'case'), ...anchors]),
  ];
  return ordered
    .filter(({ quotes }, index) => (room -= quotes.join('').length) > 0 || index === 0)
    .toSorted((a, b) => a.id.localeCompare(b.id));
}

/** A move that rests a question on the material of these kinds. */
export function anchoringMove(info: MoveInfo, kinds: MaterialKind[]): Move {
  const anchorsIn = ({ material, task }: MoveContext): Anchor[] => anchorsFor(material, kinds, fullText(task.revision));
  return {
    ...info,
    cost: 1,
    check: CHECK,
    applies: (parent, setting) => canBeRedrafted(parent) && anchorsIn(setting).length > 0,
    targets: (setting) =>
      anchorsIn(setting)
        .slice(0, TARGETS)
        .map(({ id }) => id),
    async propose(parent, brief) {
      const { material, targets } = brief;
      const named = anchorsIn(brief).filter(({ id }) => targets.includes(id));
      const anchors = named.length > 0 ? named : offered(anchorsIn(brief));
      const request = {
        move: info.id,
        instruction: `${INSTRUCTION} ${CLOSED_BOOK}`,
        sections: {
          anchors: anchors.map((anchor) => describe(material, anchor)).join('\n\n'),
          'already-rests-on': parent.sources.map(({ quote }) => quote).join('\n') || null,
        },
        demand: ['recall course material', 1] as [string, number],
      };
      const reply = await askProposer(parent, brief, request);
      const proposed = reply && rewriteFrom(reply, parent, brief, request);
      if (!proposed || !('rewrite' in proposed)) return proposed;

      const { text, rewrite } = proposed;
      const files = material.files.filter(({ kind }) => kinds.includes(kind));
      const quoted = reply.quotes?.length
        ? sourcesIn(files, reply.quotes)
        : anchors.length === 1
          ? sourcesOf(anchors[0]!)
          : [];
      if (quoted.length === 0) return { text, objection: 'It quotes nothing that the material really says.' };
      const isBarred = (source: Source): boolean => {
        const its = material.anchors.filter((anchor) => isQuoting(anchor, source));
        return (
          its.some(({ struck }) => struck) || (its.length > 0 && !its.some((anchor) => isUsable(material, anchor)))
        );
      };
      if (quoted.some(isBarred))
        return { text, objection: 'It rests on something that you struck out, or that students would not have.' };
      const before = fullText(brief.task.revision);
      const restates = ({ quote }: Source): boolean =>
        haveCommonRun(quote, fullText(rewrite.revision), RESTATED) && !haveCommonRun(quote, before, RESTATED);
      if (quoted.every(restates)) return { text, objection: 'It restates its source.' };

      const sources = [...new Map([...parent.sources, ...quoted].map((source) => [source.quote, source])).values()];
      const target = anchors.find((one) => isQuoting(one, quoted[0]!))?.id;
      return { text, target, rewrite: { ...rewrite, sources, passagesId: passagesIdOf(material, sources) } };
    },
  };
}

export const anchor = anchoringMove(
  {
    id: 'anchor',
    title: 'Rests on your course',
    summary: 'Refers to a case, finding or convention of your course without restating it.',
  },
  ['reading', 'in-class'],
);
