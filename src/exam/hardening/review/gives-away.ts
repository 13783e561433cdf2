import { toText } from '../../../documents/questions/text.ts';
import type { Task } from '../task.ts';
import { containsPhrase, fractionFound, topicWordsOf } from '../words.ts';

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
