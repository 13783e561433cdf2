import { expect, test } from 'vitest';
import { tryMessage } from '../../../src/course/chatbot/conversation.ts';
import { saveEntry } from '../../../src/course/faq/entries.ts';
import { prepareSearch, searchFaq } from '../../../src/course/faq/search.ts';
import { courseAt } from '../faq/support.ts';

test('a question about a detail of an answer gets that answer, and one about a detail that it lacks does not', async () => {
  const course = courseAt();
  const answer = 'Candidates may bring one unannotated copy. Highlighting is permitted; tabs are forbidden.';
  saveEntry(course, { question: 'May I take a statute book into the examination?', answer });
  const limit = 'The limit is 2,500 words. Footnotes are included and the bibliography is not.';
  saveEntry(course, { question: 'What is the word limit for the essay?', answer: limit });
  const stable = 'One that keeps equal keys in order. Merge sort and insertion sort are stable.';
  saveEntry(course, { question: 'What is a stable sort?', answer: stable });
  await prepareSearch(course);

  const asked = 'can i put tabs in my statute book';
  expect((await searchFaq(course, asked)).answered).toBe(false);
  expect(await tryMessage(course, asked)).toMatchObject({ source: 'faq', reply: answer });
  for (const text of ['what font should the essay be in', 'How does insertion sort work?'])
    expect((await tryMessage(course, text)).source).toBe('none');
});
