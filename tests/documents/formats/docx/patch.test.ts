import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addAsset } from '../../../../src/documents/formats/assets.ts';
import { descendants } from '../../../../src/documents/questions/content.ts';
import { questionsOf } from '../../../../src/documents/questions/exam.ts';
import { parseMarkdown } from '../../../../src/documents/questions/markdown.ts';
import { hasProgram } from '../../../needs.ts';
import { content } from '../../questions/arbitraries.ts';
import { outline } from '../paper/outline.ts';
import { PAPERS } from './papers.ts';
import {
  BOLD,
  bodyOf,
  docx,
  entriesOf,
  field,
  font,
  FRACTION,
  HIDDEN,
  HIGHLIGHT,
  listed,
  loosely,
  p,
  pandocText,
  patch,
  picture,
  PNG,
  r,
  read,
  tracked,
} from './wordml.ts';

const wording = (markdown) => ({ wording: parseMarkdown(markdown) });
const readBack = async (file) => outline((await read(file)).exam);

/** Every question with new words around, and in place of some of, its own. */
function reworded(exam) {
  return Object.fromEntries(
    questionsOf(exam).map(({ id, wording: old }) => {
      const copy = structuredClone(old);
      const texts = [...descendants(copy.children[0])].filter(({ type }) => type === 'text');
      for (const text of texts) text.value = text.value.replace(/\b[a-z]{3,4}\b/, 'R&D <new>');
      texts[0].value = `With reasons, ${texts[0].value}`;
      copy.children.push(...parseMarkdown('Then check $x^2$ against it.').children);
      return [id, { wording: copy }];
    }),
  );
}

describe.each(Object.entries(PAPERS))('%s', (_, [file, original]) => {
  test.each([false, true])('reads back as rewritten (tracked: %s)', async (trackChanges) => {
    const patched = await patch(file, reworded, { trackChanges });
    expect(patched.problems).toEqual([]);
    expect(await readBack(patched)).toEqual(outline(patched.current));
  });

  test('has a student edition with the same questions and no keys', async () => {
    const student = await patch(file, {}, { edition: 'student' });
    const bare = (lines) => lines.map((line) => line.replace(/ => .*/, '').replace(' numeric ', ' essay '));
    expect(await readBack(student)).toEqual(bare(original));
    expect(bodyOf(student)).not.toMatch(/<w:(highlight|b|color|shd|vanish)[ /]/);
  });
});

const COVER = p(r('Faculty of Science', BOLD), '<w:jc w:val="center"/>');
const GEORGIA = `${font('Georgia')}<w:sz w:val="26"/>`;
const SECOND = p(
  [
    r('2.\t', BOLD),
    r('Solve ', GEORGIA),
    FRACTION,
    r(' for the unknown value.', GEORGIA),
    '<w:bookmarkStart w:id="3" w:name="_GoBack"/><w:bookmarkEnd w:id="3"/>',
    r('\t[4 marks]', '<w:i/>'),
  ],
  '<w:keepNext/>',
);
const PAPER = docx(
  [COVER, p(['1.\tName this. ', picture('one')]), SECOND, p('3.\tDefine a limit.'), p('Give one example.')],
  { media: { one: PNG }, parts: { header: p('MATH101') } },
);
const NEW_SECOND = wording('Judge whether $\\frac{6}{2(x+1)}$ has a root for the unknown value.');

test('with nothing changed, the file is its own bytes', async () => {
  expect((await patch(PAPER, {})).bytes).toBe(PAPER.bytes);
});

test('only the changed paragraph changes, and it keeps its number, marks, equation and font', async () => {
  const [before, after] = [entriesOf(PAPER), entriesOf(await patch(PAPER, { q2: NEW_SECOND }))];
  const [head, tail] = before.get('word/document.xml').split(SECOND);
  const body = after.get('word/document.xml');
  expect([body.slice(0, head.length), body.slice(-tail.length)]).toEqual([head, tail]);
  expect([...after.set('word/document.xml', '')]).toEqual([...before.set('word/document.xml', '')]);
  for (const kept of [r('2.\t', BOLD), FRACTION, r('\t[4 marks]', '<w:i/>'), '<w:keepNext/>', '_GoBack'])
    expect(body).toContain(kept);
  expect(body).toContain(`<w:rPr>${GEORGIA}</w:rPr><w:t xml:space="preserve">Judge whether</w:t>`);
});

test('a question set in bold is rewritten in bold', async () => {
  const patched = await patch(docx([p(r('1. Define osmosis.', BOLD)), p(r('2. Define a cell.', BOLD))]), {
    q1: wording('Contrast osmosis with flow.'),
  });
  expect(
    bodyOf(patched)
      .match(/<w:r[ >].*?<\/w:r>/g)
      .filter((run) => !run.includes(BOLD)),
  ).toEqual([]);
});

test('a field goes with its words, and new words stay out of one', async () => {
  const file = docx([p(['1. Explain ', field('REF one', 'Figure 1')]), p(['2. Explain ', field('REF two', 'that')])]);
  const body = bodyOf(await patch(file, { q1: wording('Explain Figure 1 fully'), q2: wording('Explain gravity') }));
  expect(body).toMatch(/"end"\/><\/w:r><w:r><w:t xml:space="preserve"> fully/);
  expect(body.match(/fldChar /g)).toHaveLength(3);
});

test('a new picture is added to the package', async () => {
  const assets = new Map();
  const url = addAsset(assets, PNG, 'image/png');
  const patched = await patch(docx(p('1. Name it.')), { q1: wording(`Name it: ![A dot](${url})`) }, { assets });
  expect([...(await read(patched)).assets.keys()]).toEqual([...assets.keys()]);
});

test.each([false, true])(
  'questions are removed from a table, and options and keys change (tracked: %s)',
  async (trackChanges) => {
    const options = ['Glass', 'Rubber', 'Gold'].map((text) => parseMarkdown(text));
    const changes = { q1: { marks: 6 }, q2b: null, q3: { options, key: { kind: 'choice', correct: [2] } } };
    const patched = await patch(PAPERS['questions in a table, with a column of marks'][0], changes, { trackChanges });
    expect(await readBack(patched)).toEqual(outline(patched.current));
    expect(bodyOf(patched).match(/<w:tr>(?!<w:trPr><w:del )/g)).toHaveLength(4);
  },
);

test.each([false, true])('a highlighted key can be moved (tracked: %s)', async (trackChanges) => {
  const [file] = PAPERS['options in lists that restart, with a bold and a highlighted key'];
  const patched = await patch(
    file,
    { q1: { key: { kind: 'choice', correct: [0] } }, q2: { key: { kind: 'choice', correct: [1] } } },
    { trackChanges },
  );
  expect(await readBack(patched)).toEqual(outline(patched.current));
});

test('any wording reads back from a patch', async () => {
  const file = docx([
    p('Define a set. [2 marks]', listed(1)),
    p('Which is odd?', listed(1)),
    p('2', listed(1, 1)),
    p('*3', listed(1, 1)),
  ]);
  await fc.assert(
    fc.asyncProperty(content, content, fc.boolean(), async (first, second, trackChanges) => {
      const once = await patch(file, { q1: { wording: first } });
      const twice = await patch(once, { q1: { wording: second } }, { trackChanges });

      expect(twice.problems).toEqual([]);
      expect(loosely((await read(twice)).exam)).toEqual(loosely(twice.current));
    }),
    { seed: 5, numRuns: 60 },
  );
});

describe('tracked changes', () => {
  test('are word by word, by Thistle, and leave the equation alone', async () => {
    const body = bodyOf(await patch(PAPER, { q2: NEW_SECOND }, { trackChanges: true }));
    const changes = Array.from(
      body.matchAll(/<w:(ins|del) [^>]*w:author="Thistle".*?preserve">(.*?)</g),
      ([, kind, text]) => `${kind} ${text.trim()}`,
    );
    expect(changes).toEqual(['del Solve', 'ins Judge whether', 'ins has a root']);
  });

  test('replace an equation whole', async () => {
    const patched = await patch(
      PAPER,
      { q2: wording('Solve $\\sqrt{n}$ for the unknown value.') },
      { trackChanges: true },
    );
    expect(bodyOf(patched)).toMatch(/<w:del [^>]*><m:oMath><m:f>.*<w:ins [^>]*><m:oMath><m:rad>/);
    const student = await patch(patched, {}, { edition: 'student' });
    expect(bodyOf(student).match(/<m:(oMath|f|rad)>/g)).toEqual(['<m:oMath>', '<m:rad>']);
  });

  test.skipIf(!hasProgram('pandoc'))('give the original when rejected, and the rewrite when accepted', async () => {
    const changes = { q2: NEW_SECOND, q3: wording('Assess this as a limit.') };
    const patched = await patch(PAPER, changes, { trackChanges: true });
    expect(pandocText(patched, '--track-changes=reject')).toBe(pandocText(PAPER));
    expect(pandocText(patched, '--track-changes=accept')).toBe(pandocText(await patch(PAPER, changes)));
  });
});

test('no part of a student edition holds a secret or an earlier wording', async () => {
  const note = (id) => `<w:r><w:footnoteReference w:id="${id}"/></w:r>`;
  const comment =
    '<w:commentRangeStart w:id="1"/><w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>';
  const file = docx(
    [
      p(['1. Recall the SECRET wording.', comment]),
      p('Model answer: A SECRET proof.'),
      p([picture('answer'), note(3)]),
      p(['2. Name this. ', tracked('del', r('SECRET draft ')), picture('figure'), note(2), r('SECRET hint', HIDDEN)]),
      p('a) Atom'),
      p(r('b) Ion', HIGHLIGHT)),
      p(r('SECRET note to self', HIDDEN)),
    ],
    {
      media: { figure: PNG, answer: 'SECRET picture', orphan: 'SECRET orphan' },
      parts: {
        header: p([field('TITLE', 'Chemistry'), r('SECRET version', HIDDEN)]),
        comments: `<w:comment w:id="1">${p(r('SECRET remark'))}</w:comment>`,
        footnotes: `<w:footnote w:id="2">${p(r('Not to scale.'))}</w:footnote><w:footnote w:id="3">${p(r('SECRET source'))}</w:footnote>`,
        settings: '<w:docVars><w:docVar w:name="key" w:val="SECRET"/></w:docVars>',
      },
      loose: {
        'docProps/core.xml': '<title>SECRET</title>',
        'docProps/thumbnail.png': 'SECRET',
        'customXml/item1.xml': '<a>SECRET</a>',
      },
    },
  );
  const entries = entriesOf(
    await patch(file, { q1: wording('Justify the theorem.') }, { edition: 'student', trackChanges: true }),
  );
  expect([...entries].filter(([, text]) => /SECRET|Moderator|Recall|comment|highlight/.test(text))).toEqual([]);
  expect(entries.get('word/header.xml')).toMatch(/fldLock.*Chemistry/);
  expect(entries.get('word/footnotes.xml')).toContain('Not to scale.');
  expect([...entries.keys()].filter((name) => name.includes('media'))).toEqual(['word/media/figure.png']);
});

test('among coloured options, a key of another colour is read, and takes their colour for students', async () => {
  const coloured = (text, hex) => p(r(text, `<w:color w:val="${hex}"/>`));
  const file = docx([p('1. Odd?'), coloured('a) 2', '0000FF'), coloured('b) 3', 'FF0000'), coloured('c) 4', '0000FF')]);
  expect(await readBack(file)).toEqual(['1 multiple-choice Odd? {2|3|4} => B']);
  const body = bodyOf(await patch(file, {}, { edition: 'student' }));
  expect(body.match(/(?<=color w:val=")\w+/g)).toEqual(['0000FF', '0000FF', '0000FF']);
});

test('a closing answer list takes its page break with it', async () => {
  const file = docx([p('1. Half of 8?'), p('<w:r><w:br w:type="page"/></w:r>'), p('Answers'), p('1. 4')]);
  expect(bodyOf(await patch(file, {}, { edition: 'student' }))).not.toMatch(/<w:br |Answer/);
});

describe('a rewrite of several paragraphs', () => {
  const paragraphsOf = (file) =>
    bodyOf(file)
      .match(/<w:p[ >].*?<\/w:p>/g)
      .map((paragraph) => paragraph.replaceAll('<w:tab/>', '\t').replace(/<[^>]*>/g, ''));
  const NEXT = p('2. Define a cell.\t[2 marks]');
  const LONGER = wording('A potato lies in brine.\n\nIt shrinks.\n\nWhy is that?');

  test.each([
    [LONGER, ['1. A potato lies in brine.', 'It shrinks.', 'Why is that?\t[4 marks]']],
    [{ ...LONGER, marks: 6 }, ['1. A potato lies in brine.', 'It shrinks.', 'Why is that?\t[6 marks]']],
    [wording('What does this print?\n\n```\nprint(1)\n```'), ['1. What does this print?', 'print(1)', '[4 marks]']],
  ])('ends in its marks (%#)', async (change, expected) => {
    const patched = await patch(docx([p('1. Define osmosis.\t[4 marks]'), NEXT]), { q1: change });
    expect(paragraphsOf(patched).slice(0, -1)).toEqual(expected);
    expect(await readBack(patched)).toEqual(outline(patched.current));
  });

  test.each([[['__________']], [['', '', '']]])(
    'stays above the answer spaces %j, but a correction stays in place',
    async (space) => {
      const room = space.map((line) => p(line || []));
      const paper = docx([p('1. Define osmosis.'), ...room, p('Give one example of it.\t[4 marks]'), ...room, NEXT]);
      const written = async (change) => paragraphsOf(await patch(paper, { q1: change })).slice(0, -1);
      expect(await written(LONGER)).toEqual([
        '1. A potato lies in brine.',
        'It shrinks.',
        'Why is that?\t[4 marks]',
        ...space,
        ...space,
      ]);
      expect(await written(wording('Define diffusion.\n\nGive one use of it.'))).toEqual([
        '1. Define diffusion.',
        ...space,
        'Give one use of it.\t[4 marks]',
        ...space,
      ]);
    },
  );
});
