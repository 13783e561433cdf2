import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeMessage } from '../../../../src/exam/hardening/pasting/message.ts';
import { codesIn, type ReplyForm, readPasted } from '../../../../src/exam/hardening/pasting/read-pasted.ts';
import { sharedName, factorOutSharedText } from '../../../../src/exam/hardening/pasting/shared-text.ts';
import { splitConfidence } from '../../../../src/exam/hardening/read-reply.ts';

const CODE = 'T1A2B3';
const SEEDED = { seed: 14, numRuns: 300 };

const words = fc
  .array(
    fc.constantFrom('x', 'The', '3*4', '[2, 5]', '{a}', '"so"', '£40', 'a_1', 'END', '−7', '答', '\\(y\\)', '“b”'),
    { maxLength: 8 },
  )
  .map((some) => ['So', ...some].join(' '));
const task = fc.oneof(
  fc.record({ reason: words, quotes: fc.array(words, { maxLength: 2 }) }).map((value) => ({
    form: 'json' as ReplyForm,
    value,
    written: JSON.stringify(value, null, 1),
  })),
  fc.tuple(words, fc.constantFrom(0.05, 0.5, 0.99, 1)).map(([text, confidence]) => ({
    form: 'answer' as ReplyForm,
    value: `${text}\nAnswer: 7`,
    written: `${text}\nAnswer: 7\nConfidence: ${confidence}`,
  })),
  words.map((text) => ({ form: 'text' as ReplyForm, value: text, written: text })),
);
const tasks = fc.array(task, { minLength: 1, maxLength: 12 });
const dress = fc.constantFrom<(marker: string) => string>(
  (marker) => marker,
  (marker) => `**${marker}**`,
  (marker) => `### ${marker}`,
  (marker) => `\`${marker}\``,
  (marker) => marker.replace('-', '‑'),
  (marker) => marker.replace('-', '\\-').toLowerCase(),
);
const copying = fc.constantFrom<(text: string) => string>(
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replaceAll(' ', '\u00a0'),
  (text) => text.replace(/^/gm, '> '),
  (text) => `\`\`\`\n${text}\n\`\`\``,
);
const style = fc.record({
  dress,
  fenced: fc.boolean(),
  between: fc.constantFrom('\n', '\n\n---\n\n', ' ', '\n\nNext:\n'),
});

const blocksOf = (list, { dress: dressed, fenced }) =>
  list.map(({ form, written }, index) => {
    const body = fenced && form === 'json' ? `\`\`\`json\n${written}\n\`\`\`` : written;
    return `${dressed(`BEGIN ${CODE}-${index + 1}`)}\n${body}\n${dressed(`END ${CODE}-${index + 1}`)}`;
  });
const valuesIn = (pasted, list) =>
  readPasted(
    pasted,
    CODE,
    list.map(({ form }) => form),
  ).replies.map(
    (text, index) =>
      text && { json: JSON.parse, answer: (own) => splitConfidence(own).answer, text: String }[list[index].form](text),
  );

test('every reply is read, whatever its dress, order, chatter or repetition', async () => {
  const property = fc.property(tasks, style, copying, fc.nat(12), fc.boolean(), (list, how, copied, turn, twice) => {
    const blocks = blocksOf(list, how);
    const reply = `Sure! Here they are.\n${[...blocks.slice(turn), ...blocks.slice(0, turn)].join(how.between)}\nAnything else?`;
    expect(valuesIn(copied(twice ? reply + reply : reply), list)).toEqual(list.map(({ value }) => value));
  });
  await fc.assert(property, SEEDED);
});

test('a reply that is cut anywhere gives what was whole, and never a part of the rest', async () => {
  const property = fc.property(tasks, style, fc.nat(), (list, how, at) => {
    const blocks = blocksOf(list, how);
    const whole = blocks.join(how.between);
    const cut = whole.slice(0, at % whole.length);
    for (const [index, value] of valuesIn(cut, list).entries())
      if (value !== null || cut.includes(blocks[index])) expect(value).toEqual(list[index].value);
    expect(valuesIn(`${cut}\n${whole}`, list)).toEqual(list.map(({ value }) => value));
  });
  await fc.assert(property, SEEDED);
});

test('the message itself, and the reply to another, hold no reply', async () => {
  const property = fc.property(tasks, style, (list, how) => {
    const message = writeMessage(
      CODE,
      'alone',
      list.map(({ written }) => ({ messages: [{ role: 'user', text: written }] })),
    );
    expect(codesIn(message)).toEqual([]);
    const other = blocksOf(list, how).join('\n').replace(new RegExp(CODE, 'gi'), 'T99999');
    expect(valuesIn(message + other, list)).toEqual(list.map(() => null));
  });
  await fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test.each([
  [
    'curled quotation marks',
    '{“reason”: “It says “no” twice”, “fair”: true}',
    { reason: 'It says “no” twice', fair: true },
  ],
  ['a line break in a string', '{"question": "One\nTwo"}', { question: 'One\nTwo' }],
  ['escaped brackets and a last comma', 'json\nCopy code\n{"quotes": \\["a",\\],}', { quotes: ['a'] }],
])('an object is mended after %s', (_, text, value) => {
  expect(valuesIn(`BEGIN ${CODE}-1\n${text}\nEND ${CODE}-1`, [{ form: 'json' }])).toEqual([value]);
});

test('closing markers can be done without, and the confidence may be in bold or come first', () => {
  const pasted = `${CODE}-1\nAnswer: 4\n**Confidence:** 90%\n\n${CODE}-2\nConfidence: 0.2\nAnswer: 5`;
  const { replies } = readPasted(pasted, CODE, ['answer', 'answer']);
  expect(replies.map((text) => splitConfidence(text!))).toEqual([
    { answer: 'Answer: 4', confidence: 0.9 },
    { answer: 'Answer: 5', confidence: 0.2 },
  ]);
});

test('putting the shared text back gives each task as it was', async () => {
  const line = fc.constantFrom(
    '',
    'short',
    '<question>',
    '</question>',
    '<anchors>',
    'a'.repeat(200),
    'b'.repeat(90),
    'c'.repeat(90),
  );
  const texts = fc.array(
    fc.array(line).map((lines) => lines.join('\n')),
    { maxLength: 5 },
  );
  const property = fc.property(texts, (given) => {
    const { shared, texts: short } = factorOutSharedText(given);
    const restored = short.map((text) =>
      shared.reduce((own, piece, index) => own.replaceAll(sharedName(index), piece), text),
    );
    expect(restored).toEqual(given);
  });
  await fc.assert(property, SEEDED);
});
