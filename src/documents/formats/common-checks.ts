import { type Exam, mapQuestions, questionsOf } from '../questions/exam.ts';
import { nodeText } from '../questions/text.ts';
import { anchorOf } from './anchor.ts';
import type { Assets, Format, Problem, Written } from './format.ts';
import { problemWith } from './problems.ts';
import { withoutShuffling } from './shuffling.ts';
import { solutionsLabelProblems } from './suspects.ts';

/** Lists the hints, penalties and other settings that each question had in its bank, and the new file lacks. */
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

function withTitleCheck(exam: Exam, { bytes, problems }: Written): Written {
  const labels = solutionsLabelProblems('Title and cover', [exam.title, ...(exam.intro?.children.map(nodeText) ?? [])]);
  return { bytes, problems: [...problems, ...labels] };
}

async function studentPaper(format: Format, exam: Exam, assets: Assets): Promise<Written> {
  const { withBlankLines } = await import('./bank/fields.ts');
  const printed = mapQuestions(exam, (question) => ({ ...question, wording: withBlankLines(question.wording) }));
  return withTitleCheck(exam, await format.write(printed, assets, 'student'));
}

/** Adds what every format must do: list what a new file loses, and report a student paper headed "Solutions". */
export function withCommonChecks(format: Format): Format {
  const { patch } = format;
  return {
    ...format,
    async write(given, assets, edition) {
      const { exam, problems: unshuffled } = withoutShuffling(given, format);
      const { bytes, problems } = await (edition === 'student'
        ? studentPaper(format, exam, assets)
        : format.write(exam, assets, edition));
      return {
        bytes,
        problems: [...problems, ...(edition === 'guide' ? lostExtras(exam, problems) : []), ...unshuffled],
      };
    },
    ...(patch && {
      patch: async (request) =>
        request.edition === 'student' ? withTitleCheck(request.current, await patch(request)) : patch(request),
    }),
  };
}
