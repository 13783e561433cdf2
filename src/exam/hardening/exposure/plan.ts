/** What to do about the marks that stay exposed. */
import { toText } from '../../../documents/questions/text.ts';
import { type OpenExam, questionIn } from '../review/open-exam.ts';
import { evidenceOf, type StoredWording } from '../review/evidence.ts';
import { entriesOf, type RowEntry, EXCERPT } from '../review/rows.ts';
import { whyWithheld } from '../review/withheld.ts';
import { questionsNamed } from '../stat-text.ts';
import type { FollowUp, PlanView, MarkTally } from '../views.ts';
import { planText } from './answer.ts';
import { barOf, passTermsOf } from './exposure.ts';
import { fewestToSafeguard } from './fewest.ts';
import { asAccepted, atLeast, scoresOf } from './scores.ts';
import { loadSafeguards, type Safeguard } from './sitting.ts';
import { highOf, reaches, safeguarded, scoreOf, tallyOf } from './tally.ts';

/** The wording that students will meet, with the latest follow-ups that were drafted for it and its key. */
export function followUpsOf(opened: OpenExam, questionId: string): { wording: StoredWording; followUps: FollowUp[] } {
  const { task } = questionIn(opened, questionId);
  const { accepted, original, trials } = evidenceOf(opened, task);
  const wording = accepted && !whyWithheld(opened, task, accepted) ? accepted : original;
  const [followUps = []] = trials.flatMap(({ outcome }) =>
    outcome?.kind === 'follow-ups' && outcome.wordingId === wording.id && outcome.guideId === wording.guideId
      ? [outcome.followUps]
      : [],
  );
  return { wording, followUps };
}

export function planView(opened: OpenExam, replacing = asAccepted(opened)): PlanView {
  const entries = entriesOf(opened);
  const terms = passTermsOf(opened, entries);
  const { paper, lead, toPass, doubt } = terms;
  const scores = scoresOf(opened, entries, lead, replacing);
  // Where this model's low marks are in doubt, the plan assumes that a student's AI earns all the rest.
  if (doubt) for (const [id, score] of scores) scores.set(id, atLeast(score));

  const safeguards = loadSafeguards(opened.db, opened.examId);
  const suggested = new Set(fewestToSafeguard(paper, scores, toPass));
  const leftBy = (chosen: { has(id: string): boolean }): MarkTally =>
    tallyOf(scoreOf(paper, (id) => (chosen.has(id) ? safeguarded(scores.get(id)!) : scores.get(id)!)));
  const textOf = (entry: RowEntry): string => {
    const wording = replacing(entry);
    return wording ? toText(wording.revision.wording).slice(0, EXCERPT) : entry.row.text;
  };
  const questions = entries.map(({ row: { id, label } }, at) => ({
    id,
    label,
    text: textOf(entries[at]!),
    marks: scores.get(id)!.worth,
    exposed: highOf(scores.get(id)!),
    safeguard: safeguards.get(id) ?? null,
    suggested: suggested.has(id),
    followUps: safeguards.has(id) ? followUpsOf(opened, id).followUps : [],
  }));

  const named = (some: typeof questions): string =>
    questionsNamed(
      some.map(({ label }) => label),
      30,
    );
  const measure = (kind: Safeguard, verb: string): string[] => {
    const some = questions.filter(({ safeguard }) => safeguard === kind);
    return some.length > 0 ? [verb.replace('…', named(some))] : [];
  };
  const measures = [...measure('supervise', 'supervise …'), ...measure('oral', 'follow up … aloud')];
  const left = leftBy(safeguards);
  const isEnough = !reaches(left.high, toPass);
  const caution = doubt ? ' As this evidence is limited, every other mark counts as earned.' : '';
  const suggestion =
    suggested.size === 0
      ? 'No question needs to be supervised or followed up on this evidence.'
      : `The fewest to supervise, or to follow up aloud, ${suggested.size === 1 ? 'is' : 'are'} ${named(questions.filter((one) => one.suggested))}. ${planText('That', leftBy(suggested), terms)}${caution}`;
  const unplanned = terms.sitting.setting === 'supervised' ? 'The whole paper is supervised already.' : suggestion;
  return {
    questions,
    left: barOf(lead, 'planned', left, terms),
    isMade: measures.length > 0,
    isEnough,
    outcome: planText('The plan', left, terms),
    suggestion,
    sentences:
      measures.length > 0
        ? [
            `The convener will ${measures.join(', and ')}. ${planText('That', left, terms)}`,
            ...(isEnough ? [] : [suggestion]),
          ]
        : [unplanned],
  };
}
