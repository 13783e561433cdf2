import type { Problem } from '../../../documents/formats/format.ts';
import { toText } from '../../../documents/questions/text.ts';
import { fullText } from '../prompts.ts';
import { RESTATED, haveCommonRun } from '../material/quotes.ts';
import type { Task } from '../task.ts';
import type { Evidence, StoredRewrite } from './evidence.ts';
import { neighboursIn } from './neighbours.ts';
import { containsPhrase, fractionFound, topicWordsOf } from '../words.ts';

/**
 * Finds rewrites that give away another question's answer: by their words, and by a model's check if one has been run.
 */
export function giveawaysIn(tasks: Task[], changes: { evidence: Evidence; wording: StoredRewrite }[]): Problem[] {
  if (changes.length === 0) return [];
  const neighbours = neighboursIn(tasks, 20);
  return changes.flatMap(({ evidence: { task, trials }, wording }) => {
    const text = [wording.revision.wording, ...wording.revision.options].map(toText).join('\n');
    const byWords = neighbours(task, wording.revision).filter((other) => {
      const asked = [...other.revision.stems, other.revision.wording].map(toText).join('\n');
      return givesAway(text, `${fullText({ ...task.revision, earlier: [] })}\n${asked}`, other);
    });
    // The latest check alone counts, since the other questions may have changed between them.
    const [byModel = []] = trials.flatMap(({ outcome }) =>
      outcome?.kind === 'giveaways' && outcome.wordingId === wording.id ? [outcome.labels] : [],
    );
    const restated = changes.filter(
      (other) =>
        other.wording !== wording && other.wording.sources.some(({ quote }) => haveCommonRun(quote, text, RESTATED)),
    );
    return [
      ...new Set([
        ...byWords.map(({ label }) => label),
        ...restated.map((other) => other.evidence.task.label),
        ...byModel,
      ]),
    ].map((label) => ({
      where: `Question ${task.label}`,
      questionId: task.id,
      message: `Its rewrite may give away the answer to question ${label}.`,
    }));
  });
}

function answerTexts({ key, revision }: Task): string[] {
  switch (key.kind) {
    case 'choice':
      return key.correct.flatMap((index) => revision.options.slice(index, index + 1).map(toText));
    case 'numeric':
      return key.answers.map(({ value }) => String(value));
    case 'short':
      return key.accepted.map(({ text }) => text);
    case 'blanks':
      return key.blanks.flatMap(({ accepted }) => accepted);
    case 'open':
      return [toText(key.guide)];
    default:
      return [];
  }
}

/** Whether `text` holds the answer to a question, in words that `known` did not already hold. */
export function givesAway(text: string, known: string, task: Task): boolean {
  return answerTexts(task).some((answer) => {
    const unknown = [...topicWordsOf(answer)].filter((word) => fractionFound([word], known) === 0);
    if (unknown.length === 0) return false;
    if (containsPhrase(text, answer)) return true;
    // Any list of data may hold some of an answer's numbers, so numbers count only when the whole answer is there.
    const words = unknown.filter((word) => /\p{L}/u.test(word));
    return words.length > 0 && fractionFound(words, text) >= (words.length > 2 ? 0.6 : 1);
  });
}
