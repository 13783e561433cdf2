import { headsAppendix, isInstruction, sectionToken, sharedByCount } from './cues.ts';
import { isKeyLine, type Line } from './lines.ts';
import { marksEach } from './marks.ts';
import type { Starts } from './starts.ts';

/** A top-level question's lines, and what stands between it and the question before. */
export interface Stretch {
  /** Sections that open here, the outermost first. */
  sections: { heading: Line; intro: Line[] }[];
  /** A passage that this and the next questions share. */
  passage: Line[];
  preamble: Line[];
  head: Line;
  body: Line[];
}

interface Outline {
  front: Line[];
  stretches: Stretch[];
  strays: Line[];
}

export function sectionDepth(line: Line): number {
  return line.heading || 2;
}

function isPreamble({ label }: Line): boolean {
  return label?.kind === 'type' || label?.kind === 'title' || label?.kind === 'points';
}

/** Where the lines under a question's number stop being its own. */
function ownEnd(lines: Line[], sections: Set<Line>, isLast: boolean): number {
  const lastOwn = lines.findLastIndex(
    (line) => isKeyLine(line) || (line.marker?.kind === 'letter' && !sections.has(line)),
  );
  const lastGiven = lines.findLastIndex(({ given }) => given && given !== 'text');
  const end = lines.findIndex((line, at) => {
    if (line.given === 'section') return true;
    if (at <= lastGiven || line.given || line.block.literal) return false;
    if (line.label?.kind === 'end' || sections.has(line)) return true;
    return isLast ? headsAppendix(line.text) : !line.marker && at > lastOwn && sharedByCount(line.text) > 1;
  });
  return end < 0 ? lines.length : end;
}

/** Reads the lines that lead up to a question. Returns those that come before any of its headings. */
function readLeadIn(lines: Line[], stretch: Stretch, sections: Set<Line>): Line[] {
  let end = lines.length;
  const passage = lines.findLastIndex(
    (line) => sections.has(line) || (!line.block.literal && !line.marker && sharedByCount(line.text) > 1),
  );
  const opening = lines[passage];
  if (
    opening &&
    !sections.has(opening) &&
    (/refer|based|use|relate|follow|concern|read|consider/i.test(opening.text) || marksEach([opening.text], 0))
  )
    [stretch.passage, end] = [lines.slice(passage), passage];
  for (let at = end - 1; at >= 0; at--) {
    const [heading, inner] = [lines[at], stretch.sections[0]];
    if (!heading || !sections.has(heading)) continue;
    const subtitle =
      inner &&
      sectionToken(heading.text) &&
      !sectionToken(inner.heading.text) &&
      sectionDepth(heading) >= sectionDepth(inner.heading);
    if (subtitle)
      stretch.sections[0] = { heading, intro: [...lines.slice(at + 1, end), inner.heading, ...inner.intro] };
    else if (inner && sectionDepth(heading) >= sectionDepth(inner.heading)) continue;
    else stretch.sections.unshift({ heading, intro: lines.slice(at + 1, end) });
    end = at;
  }
  return lines.slice(0, end);
}

/** The answers in a cover or a section's opening, which no question owns, each with the rest of its paragraph. */
function looseAnswers(lines: Line[]): Line[] {
  const taken = new Set<Line>();
  lines.forEach((line, at) => {
    const previous = lines[at - 1];
    // A cover's "Rubric:" and "Marking scheme:" speak to students.
    const isAnswer =
      isKeyLine(line) &&
      line.text.length > (line.label?.length ?? 0) &&
      !/^(?:rubric|mark)/i.test(line.text) &&
      !isInstruction(line.text);
    const underLabel =
      previous &&
      isKeyLine(previous) &&
      previous.label?.kind === 'answer' &&
      previous.text.endsWith(':') &&
      previous.text.length === previous.label.length;
    if (isAnswer || underLabel || (previous && taken.has(previous) && line.joint)) taken.add(line);
  });
  return [...taken];
}

/** The outline with those answers among its strays, so that they are not shown to students as instructions. */
function withoutLooseAnswers({ front, stretches, strays }: Outline): Outline {
  const openings = [
    front,
    ...stretches.flatMap(({ sections, passage }) => [...sections.map(({ intro }) => intro), passage]),
  ];
  const answers = new Set(openings.flatMap(looseAnswers));
  const kept = (lines: Line[]): Line[] => lines.filter((line) => !answers.has(line));
  return {
    front: kept(front),
    stretches: stretches.map((stretch) => ({
      ...stretch,
      sections: stretch.sections.map(({ heading, intro }) => ({ heading, intro: kept(intro) })),
      passage: kept(stretch.passage),
    })),
    strays: [...strays, ...answers],
  };
}

/** Divides the lines among the questions. */
export function outlineOf(lines: Line[], { questions, sections }: Starts): Outline {
  const outline: Outline = { front: [], stretches: [], strays: [] };
  const starts = lines.flatMap((line, at) => (questions.has(line) ? at : []));
  let leadIn = lines.slice(0, starts[0]);
  starts.forEach((start, index) => {
    const previous = outline.stretches.at(-1);
    const own = lines.slice(start + 1, starts[index + 1]);
    const before = leadIn.length > 0 || !previous ? leadIn : previous.body;
    const preamble = before.splice(before.findLastIndex((line) => !isPreamble(line)) + 1);
    const end = ownEnd(own, sections, index === starts.length - 1);
    const stretch = { sections: [], passage: [], preamble, head: lines[start]!, body: own.slice(0, end) };
    const loose = readLeadIn(leadIn, stretch, sections);
    if (previous) outline.strays.push(...loose);
    else outline.front = loose;
    outline.stretches.push(stretch);
    leadIn = own.slice(end);
  });
  outline.strays = outline.strays.concat(leadIn);
  return withoutLooseAnswers(outline);
}
