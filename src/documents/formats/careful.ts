import { type Exam, mapQuestions, questionsOf } from '../questions/exam.ts';
import { nodeText } from '../questions/text.ts';
import { anchorOf } from './anchor.ts';
import type { Format, Problem, Written } from './format.ts';
import { problemWith } from './problems.ts';
import { solutionsLabelProblems } from './suspects.ts';

/** One problem for each question that a new file holds without all that its bank had for it. */
function lostExtras(exam: Exam, problems: Problem[]): Problem[] {
  const leftOut = new Set(
    problems.filter(({ kind }) => kind === 'question-left-out').map(({ questionId }) => questionId),
  );
  return questionsOf(exam).flatMap((question) => {
    const { extras } = anchorOf(question);
    return extras && !leftOut.has(question.id)
      ? problemWith(question, `Only an export into its own bank keeps its ${extras.join(', ')}.`)
      : [];
  });
}

async function forStudents(exam: Exam, write: () => Promise<Written>): Promise<Written> {
  const { bytes, problems } = await write();
  const labels = solutionsLabelProblems('Title and cover', [exam.title, ...(exam.intro?.children.map(nodeText) ?? [])]);
  return { bytes, problems: [...problems, ...labels] };
}

/** The format with the checks that hold for all: a new file lists what it lost, and a student paper says if it is headed as solutions. */
export function careful(format: Format): Format {
  const { patch } = format;
  return {
    ...format,
    async write(exam, assets, edition) {
      if (edition === 'student') {
        const { withBlankLines } = await import('./bank/fields.ts');
        const printed = mapQuestions(exam, (question) => ({ ...question, wording: withBlankLines(question.wording) }));
        return forStudents(exam, () => format.write(printed, assets, edition));
      }
      const { bytes, problems } = await format.write(exam, assets, edition);
      return { bytes, problems: [...problems, ...lostExtras(exam, problems)] };
    },
    ...(patch && {
      patch: (request) =>
        request.edition === 'student' ? forStudents(request.current, () => patch(request)) : patch(request),
    }),
  };
}
