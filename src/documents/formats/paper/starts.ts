import { headsAppendix, headsInstructions, isInstruction, sectionToken } from './cues.ts';
import { levelOf, type Line } from './lines.ts';
import { isCapital } from './markers.ts';
import { marksEach } from './marks.ts';
import type { Member, Run } from './numbering.ts';
import { beforeRuns, type Layout } from './runs.ts';
import { hasMarks, meanSigns, opensSection, share, type Signs, signsOf, textOf } from './signs.ts';

/** Where a paper's questions and sections begin. */
export interface Starts {
  questions: Set<Line>;
  sections: Set<Line>;
  /** Each question's row in a list of contents or of marks. */
  listed: Map<Line, Line[]>;
}

/** A run that stands outside every question, and how likely it is to be the questions themselves. */
interface Candidate {
  run: Run;
  signs: Signs;
  odds: number;
}

/*
 * Rough log odds that a run is the paper's questions, and not a list of something else: above 0, it is taken.
 * They were set by trial on real papers. `bench/papers.ts` measures a change.
 */
const BY_SERIES = { digit: 1, dotted: 1, roman: 0, letter: -0.5, bullet: -4, title: 0 };
/** For a run by itself. Those from `marks` to `instructions` count by the share of its members that show them. */
const OWN = {
  /** The format says so, as LaTeX's \question does. */
  known: 20,
  /** "Question 3", against a bare number. */
  named: 4,
  looseNumber: -1.5,
  resumed: 2,
  loneMember: -0.7,
  /** Numbers with only a space after each are a sheet for the answers. */
  onlySpaces: -9,
  marks: 4,
  queryKeyOrParts: 3,
  taskOrBlank: 1.5,
  instructions: -4,
  underInstructions: -2,
  /** Its section opens by saying what each question is worth. */
  underRuleForMarks: 4,
  inAppendix: -6,
};
/** For a run beside the others. `best` is the likeliest of them. */
const AMONG = {
  onlyContents: -9,
  /** Letters that start again and again are the options or parts of questions that have no numbers. */
  restartingLetters: -6,
  resumedLater: 2,
  /** The first list asks nothing and stands under a few words and a colon, as instructions do in any language. */
  silentUnderColon: -1.5,
  /** It stands between "Question 3" and "Question 4". */
  betweenNamed: -6,
  numberedUnlikeBest: -1,
  looseUnlikeBest: -1.5,
  unmarkedUnlikeBest: -0.8,
  beforeBest: -2,
  afterBest: -1,
};
/** A share that counts as most of a run's members. */
const MOST = 0.6;
/** Odds nearer to 0 than this are a doubt. */
const NEAR = 1;

function linesOf({ lines }: Layout, { at, end }: Member): Line[] {
  return lines.slice(at, end);
}

function isCounted({ members: [{ reading }] }: Run): boolean {
  return reading.series === 'digit' || reading.series === 'dotted';
}

function isNamed({ members: [{ reading, line }] }: Run): boolean {
  return reading.rank === 1 && !line.heading ? true : line.marker?.kind === 'word';
}

function isResumedBy(run: Run, later: Run | undefined): boolean {
  return later?.resumed === true && later.members[0].reading.name === run.members[0].reading.name;
}

/** Whether the members of a run hold questions, rather than being them. */
function holdsQuestions(run: Run): boolean {
  const { members } = run;
  const [{ reading, line }] = members;
  const inner = members.flatMap(({ runs }) =>
    runs.filter((each) => isCounted(each) && !each.members[0].line.marker?.loose),
  );
  if (reading.series === 'title') return true;
  // A numbered title over sections of questions.
  const isSection = ({ reading: own, runs }: Member): boolean => own.series === 'title' && runs.some(isCounted);
  if (
    members.length === 1 &&
    line.heading &&
    !isNamed(run) &&
    members[0].runs.some((each) => each.members.every(isSection))
  )
    return true;
  if (isNamed(run) || inner.length < members.length * MOST) return false;
  const runsOn = inner.filter(({ resumed }) => resumed).length * 2 >= Math.max(1, inner.length - 1);
  if (line.marker?.kind === 'letter') return runsOn && (isCapital(line.marker) || /\p{Lo}/u.test(line.marker.token));
  return runsOn || inner.some((each) => isNamed(each) && each.members[0].reading.series === 'digit');
}

function weigh(run: Run, layout: Layout): Candidate {
  const { members, parent } = run;
  const [{ reading, line, at }] = members;
  const own = members.map((member) => linesOf(layout, member));
  // The last instruction of a list seems to run on into the paper, so only its own paragraph is judged.
  const isOpenEnded = members.length > 1 && reading.rank > 1;
  const judged = isOpenEnded
    ? own.with(
        -1,
        own.at(-1)!.filter(({ block }) => block === members.at(-1)!.line.block),
      )
    : own;
  const signs = meanSigns(judged.map(signsOf));
  const holders = isOpenEnded ? members.slice(0, -1) : members;
  const divided = share(holders, ({ runs }) => runs.some((inner) => inner.members[1]?.line.marker?.kind === 'letter'));
  const above = layout.lines.slice(Math.max(0, at - 2), at);
  const opener = parent && sectionToken(parent.line.text) !== undefined && parent.runs[0] === run;
  const intro = opener ? layout.lines.slice(parent.at, at).map(({ text }) => text) : [];
  const hasRule = isCounted(run) && marksEach(intro, members.length) !== undefined;
  const odds =
    BY_SERIES[reading.series] +
    (reading.family === 'known' ? OWN.known : line.marker?.loose ? OWN.looseNumber : isNamed(run) ? OWN.named : 0) +
    (run.resumed ? OWN.resumed : members.length === 1 ? OWN.loneMember : 0) +
    (members.length > 1 && judged.flat().every((each) => each.text && /^[_.…\s]+$/.test(textOf(each)))
      ? OWN.onlySpaces
      : 0) +
    OWN.marks * signs.marks +
    OWN.queryKeyOrParts * Math.max(signs.query, signs.key, divided) +
    OWN.taskOrBlank * Math.max(signs.task, signs.blank) +
    OWN.instructions * share(members, (member) => isInstruction(member.line.text)) * (1 - signs.marks) +
    (above.some(({ text }) => headsInstructions(text)) ? OWN.underInstructions : 0) +
    (hasRule ? OWN.underRuleForMarks : 0) +
    ([...above, parent?.line].some((each) => each && headsAppendix(each.text)) ? OWN.inAppendix : 0);
  return { run, signs, odds };
}

const firstLetters = (line: Line): string => textOf(line).replace(/\P{L}/gu, '').toLowerCase().slice(0, 12);

/** Whether a run only lists a later one, as a table of contents or of marks does. */
function lists({ run, signs }: Candidate, later: Run, layout: Layout): boolean {
  const { members } = run;
  if (members.length < 2 || later.members.length !== members.length || signs.query + signs.key > 1 - MOST) return false;
  const isBare = ({ at, end, line }: Member, index: number): boolean =>
    (index === members.length - 1 || layout.lines.slice(at + 1, end).every(({ text }) => text && text.length < 16)) &&
    !/\p{L}[.?]$/u.test(textOf(line));
  const repeats = share(members, ({ line }, at) => firstLetters(line) === firstLetters(later.members[at]!.line));
  return (
    members.every(isBare) &&
    (repeats > MOST || (isNamed(run) && isNamed(later)) || (signs.marks > 0.9 && signs.task === 0 && isNamed(later)))
  );
}

/** Weighs each run against the others: the questions of one paper are alike, and its instructions come before them. */
function compare(candidates: Candidate[], layout: Layout, listed: Starts['listed']): void {
  // A longer run is stronger evidence, up to nine members.
  const strength = ({ odds, run }: Candidate): number => odds * Math.sqrt(Math.min(run.members.length, 9));
  // Contents come near the front, and shortly before what they list.
  candidates.slice(0, 5).forEach((candidate, at) => {
    const later = candidates.slice(at + 1, at + 6).find(({ run }) => lists(candidate, run, layout));
    if (!later) return;
    candidate.odds = AMONG.onlyContents;
    candidate.run.members.forEach((member, index) =>
      listed.set(later.run.members[index]!.line, linesOf(layout, member).slice(0, 2)),
    );
  });
  const [opening, next] = candidates;
  const heading = layout.lines[opening!.run.members[0].at - 1]?.text ?? '';
  if (next && !next.run.resumed && isCounted(next.run) && opening!.signs.asks === 0 && /^\D{3,30}[:：]$/.test(heading))
    opening!.odds += AMONG.silentUnderColon;
  const best = candidates.reduce((a, b) => (strength(b) > strength(a) ? b : a));
  const model = best.run.members[0];
  const inSection = ({ parent }: Run): boolean =>
    parent !== undefined && parent.run === best.run.parent?.run && parent !== best.run.parent;
  const resumes = new Set(
    candidates.flatMap((candidate, at) => (isResumedBy(candidate.run, candidates[at + 1]?.run) ? candidate : [])),
  );
  const named = candidates.filter(({ run, odds }) => isNamed(run) && odds > 0).map(({ run }) => run);
  const isInterlude = ({ members: [{ at }] }: Run): boolean =>
    named.some(
      (run, index) =>
        run.members[0].at < at && at < (named[index + 1]?.members[0].at ?? 0) && isResumedBy(run, named[index + 1]),
    );
  const restarts = Map.groupBy(candidates, ({ run }) => run.parent ?? layout);
  for (const candidate of candidates) {
    const { run, signs } = candidate;
    const { reading, at, line } = run.members[0];
    if (
      line.marker?.kind === 'letter' &&
      restarts.get(run.parent ?? layout)!.filter((other) => other.run.members[0].reading.name === reading.name).length >
        1
    )
      candidate.odds += AMONG.restartingLetters;
    if (candidate === best) continue;
    if (!isNamed(run) && isInterlude(run)) candidate.odds += AMONG.betweenNamed;
    else if (resumes.has(candidate)) candidate.odds += AMONG.resumedLater;
    else if (!run.resumed && best.odds > 0)
      candidate.odds +=
        (reading.name === model.reading.name ? 0 : AMONG.numberedUnlikeBest) +
        (line.marker?.loose && !model.line.marker?.loose && signs.marks === 0 ? AMONG.looseUnlikeBest : 0) +
        (best.signs.marks > MOST && signs.marks === 0 ? AMONG.unmarkedUnlikeBest : 0) +
        (inSection(run) ? 0 : at < model.at ? AMONG.beforeBest : AMONG.afterBest);
  }
}

/** The questions, as the runs and the headings that are likelier to be questions than not, and the sections above them. */
export function startsOf(layout: Layout): Starts {
  const starts: Starts = { questions: new Set(), sections: new Set(), listed: new Map() };
  const candidates = new Map<Run, Candidate>();
  const gather = (run: Run): void => {
    const candidate = holdsQuestions(run) ? undefined : weigh(run, layout);
    if (candidate) candidates.set(run, candidate);
    // The questions may have been taken for a list within the last instruction.
    const last = run.members.at(-1)!;
    const isBeside = (inner: Run): boolean =>
      last.line.marker?.loose ?? levelOf(inner.members[0].line) <= levelOf(last.line);
    if (!candidate) for (const { runs } of run.members) runs.forEach(gather);
    else if (candidate.odds <= NEAR) last.runs.filter(isBeside).forEach(gather);
  };
  layout.roots.forEach(gather);
  if (candidates.size > 0) compare([...candidates.values()], layout, starts.listed);

  const isChosen = (run: Run): boolean => (candidates.get(run)?.odds ?? 0) > 0;
  const holding = new Map<Member, boolean>();
  const holds = (member: Member): boolean => {
    if (!holding.has(member))
      holding.set(
        member,
        member.runs.some((run) => isChosen(run) || run.members.some(holds)),
      );
    return holding.get(member)!;
  };
  /** False for a numbered heading that is over instructions, or over the listings and figures at the end. */
  const isAsked = (member: Member): boolean => {
    const [{ line, run }, own] = [member, linesOf(layout, member)];
    if (!line.heading || isNamed(run) || line.block.known || own.some(hasMarks)) return true;
    const hasWords =
      own.length === 1 || own.slice(1).some(({ text, block }) => /\p{L}/u.test(text) && block.style !== 'figure');
    const title = textOf(line);
    return (
      !headsInstructions(title) &&
      !headsAppendix(title) &&
      (hasWords || signsOf(own).asks > 0 || title.split(' ').length > 2)
    );
  };
  const take = (run: Run): void => {
    const candidate = candidates.get(run);
    if (candidate && Math.abs(candidate.odds) < NEAR && !layout.complete) {
      const [chosen, other] = isChosen(run) ? ['questions', 'list'] : ['list', 'questions'];
      layout.ties.push({ line: run.members[0].line, chosen: chosen!, other: other!, margin: Math.abs(candidate.odds) });
    }
    if (isChosen(run)) {
      const [first, last] = [run.members.findIndex(isAsked), run.members.findLastIndex(isAsked)];
      return run.members.forEach(({ line }, at) => {
        if (at >= first && (at <= last || last < 0)) starts.questions.add(line);
        else if (at > first) starts.sections.add(line);
      });
    }
    if (candidate) return run.members.forEach(({ runs }) => runs.forEach(take));
    const peers = {
      hold: share(run.members, holds),
      marked: share(run.members, ({ line }) => hasMarks(line)),
      asking: run.members.filter((member) => holds(member) || signsOf(linesOf(layout, member)).asks > 0).length,
    };
    for (const member of run.members) {
      if (isTitledQuestion(member, peers)) starts.questions.add(member.line);
      else {
        const count = starts.questions.size;
        member.runs.forEach(take);
        if (
          opensSection(member.line) ||
          (starts.questions.size > count && (count > 0 || peers.hold * run.members.length > 1.5))
        )
          starts.sections.add(member.line);
      }
    }
  };
  /** A heading is a question if it has marks or asks something, and has no questions of its own to hold. */
  const isTitledQuestion = (member: Member, peers: Record<'hold' | 'marked' | 'asking', number>): boolean => {
    const { line, runs, run } = member;
    const lines = linesOf(layout, member);
    const isSection = sectionToken(line.text) !== undefined;
    if (headsAppendix(line.text) || headsInstructions(line.text) || line.given) return false;
    const signs = signsOf(beforeRuns(layout, lines).slice(0, 40));
    const isMarked =
      hasMarks(line) || (lines[1] !== undefined && hasMarks(lines[1]) && !lines[1].marker && run.members.length > 1);
    const titled = runs.some(({ members }) =>
      members.some((inner) => inner.reading.rank < 2 && (hasMarks(inner.line) || holds(inner) || isChosen(inner.run))),
    );
    if (titled) return false;
    if (holds(member))
      return (
        peers.asking > 1 &&
        !runs.some(
          (inner) =>
            isChosen(inner) &&
            isCounted(inner) &&
            (isSection || !isMarked || run.members.some((peer) => peer.runs.some(({ resumed }) => resumed))),
        )
      );
    if (lines.length === 1) return false;
    if (isMarked) return run.members.length > 1 || starts.questions.size > 0;
    if (line.marker) return isAsked(member);
    return isSection
      ? peers.hold > 0 || signs.asks > 0
      : peers.marked === 0 &&
          peers.hold > 0 &&
          starts.questions.size > 0 &&
          signs.query + signs.task > 0 &&
          !isInstruction(lines[1]!.text);
  };
  layout.roots.forEach(take);
  return starts;
}
