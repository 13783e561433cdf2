import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { docxFormat } from '../../../../src/documents/formats/docx/index.ts';
import { openDocx } from '../../../../src/documents/formats/docx/open.ts';
import { readPaper } from '../../../../src/documents/formats/paper/read.ts';
import { unzip } from '../../../../src/documents/formats/zip.ts';
import { docx, drawing, entriesOf, named, p, patch, picture, read } from './wordml.ts';

/** Blue, with the answer in red on its right half. */
const WHOLE = encode({
  width: 40,
  height: 20,
  data: Uint8Array.from({ length: 3200 }, (_, at) => (at % 160 < 80 ? [0, 0, 255, 255] : [255, 0, 0, 255])[at % 4]),
});
const paperWith = (run, bytes = WHOLE) => docx([p(['1. Name this. ', run]), p('2. Why?')], { media: { one: bytes } });
const CROPPED = picture('one').replace('</pic:blipFill>', '<a:srcRect r="50000"/></pic:blipFill>');

function seen(png) {
  const { width, height, data } = decode(png);
  return { width, height, hasRed: data.some((value, at) => at % 4 === 0 && value > 128) };
}
const picturesIn = ({ bytes }) => [...unzip(named(bytes), (name) => name.includes('media/')).values()].map(seen);
const LEFT_HALF = [{ width: 20, height: 20, hasRed: false }];

test.each([CROPPED, '<w:r><w:pict><v:shape><v:imagedata r:id="one" cropright="32768f"/></v:shape></w:pict></w:r>'])(
  'what was cropped from a picture is not read, nor left in the student paper (%#)',
  async (run) => {
    const paper = paperWith(run);
    expect([...(await read(paper)).assets.values()].map(({ bytes }) => seen(bytes))).toEqual(LEFT_HALF);
    const student = await patch(paper, {}, { edition: 'student' });
    expect([picturesIn(student), student.problems]).toEqual([LEFT_HALF, []]);
    expect((await patch(paper, {})).bytes).toBe(paper.bytes);
  },
);

test('an exam that was stored with its pictures whole is patched as before, and cropped for students', async () => {
  const source = paperWith(CROPPED);
  const { exam, assets } = readPaper(openDocx(source), source.name);
  const request = { source, imported: exam, current: exam, assets, trackChanges: false };
  expect((await docxFormat.patch({ ...request, edition: 'guide' })).bytes).toBe(source.bytes);
  expect(picturesIn(await docxFormat.patch({ ...request, edition: 'student' }))).toEqual(LEFT_HALF);
});

test('a cropped picture that cannot be drawn is reported', async () => {
  const { problems } = await patch(paperWith(CROPPED, Buffer.from('a metafile')), {}, { edition: 'student' });
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining('cropped edges')]);
});

test('a chart goes to students without its workbook or its hidden series', async () => {
  const related = (id, kind, target) =>
    `<Relationships><Relationship Id="${id}" Type="http://example.org/${kind}" Target="${target}"/></Relationships>`;
  const paper = docx(
    [p(['1. Describe the trend. ', `<w:r>${drawing('<c:chart r:id="chart"/>', 'chart')}</w:r>`]), p('2. Why?')],
    {
      loose: {
        'word/_rels/document.xml.rels': related('chart', 'chart', 'charts/chart1.xml'),
        'word/charts/chart1.xml':
          '<c:chartSpace><c:v>shown</c:v><c15:filteredLineSeries><c:v>secret</c:v></c15:filteredLineSeries><c:externalData r:id="book"/></c:chartSpace>',
        'word/charts/_rels/chart1.xml.rels': related('book', 'package', '../embeddings/book.xlsx'),
        'word/embeddings/book.xlsx': 'secret',
      },
    },
  );
  const student = await patch(paper, {}, { edition: 'student' });
  const everything = [...entriesOf(student).values()].join();
  expect([everything.includes('shown'), everything.includes('secret'), student.problems]).toEqual([true, false, []]);
});
