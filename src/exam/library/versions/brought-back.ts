/** An exported paper that comes back as a new version has the accepted rewrites as its questions. */
import { type Exam, mapQuestions, type Question } from '../../../documents/questions/exam.ts';
import { toMarkdown } from '../../../documents/questions/markdown.ts';
import { guideText } from '../../hardening/prompts.ts';
import { evidenceOf, type StoredRewrite } from '../../hardening/review/evidence.ts';
import type { OpenExam } from '../../hardening/review/open-exam.ts';
import { changedStem } from '../../hardening/task.ts';

/** By question. One that changes a shared stem is left out, since that changes the other parts too. */
export function acceptedRewrites(opened: OpenExam): Map<string, StoredRewrite> {
  return new Map(
    [...opened.questions].flatMap(([id, { task }]) => {
      const { accepted } = evidenceOf(opened, task);
      return accepted && !changedStem(task.revision, accepted.revision) ? [[id, accepted] as const] : [];
    }),
  );
}

const spaced = (text: string): string => text.replace(/\s+/g, ' ').trim();
const typed = ({ wording, prompts = [], options = [] }: Pick<Question, 'wording' | 'prompts' | 'options'>): string =>
  spaced([wording, ...prompts, ...options].map(toMarkdown).join('\n'));

function isRewrite(question: Question, rewrite: StoredRewrite): boolean {
  const { key } = question;
  const hasItsKey = key.kind === 'unknown' || spaced(guideText({ ...rewrite, key })) === spaced(guideText(rewrite));
  return hasItsKey && typed(question) === typed(rewrite.revision);
}

/** Puts the original back behind each such question, so that its figures and decision stay and it is exported as it came. */
export function withOriginals(
  exam: Exam,
  { questions }: OpenExam,
  accepted: Map<string, StoredRewrite>,
): { exam: Exam; ids: Set<string> } {
  const ids = new Set<string>();
  const restored = mapQuestions(exam, (question) => {
    const rewrite = accepted.get(question.id);
    if (!rewrite || !isRewrite(question, rewrite)) return question;
    ids.add(question.id);
    const { type, wording, options, prompts, optionFeedback, feedback, key, bloom } = questions.get(
      question.id,
    )!.question;
    return { ...question, type, wording, options, prompts, optionFeedback, feedback, key, bloom };
  });
  return { exam: restored, ids };
}
