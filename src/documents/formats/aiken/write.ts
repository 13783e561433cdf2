import { isUtf8 } from 'node:buffer';
import { UserError } from '../../../platform/errors.ts';
import { plainContent } from '../../questions/content.ts';
import { optionLetter, type Exam, type Question, questionsOf } from '../../questions/exam.ts';
import { anchorOf } from '../anchor.ts';
import { allOrNothing, answersOf } from '../bank/answers.ts';
import { applyEdits, changesAnswers, insertAt, patchText, replace } from '../bank/patching.ts';
import { attempt, noteFeedback, noteMarks, plainLine, writeEach, type WriteContext } from '../bank/writing.ts';
import { decodeText } from '../encoding.ts';
import type { Assets, PatchRequest, Written } from '../format.ts';
import { AIKEN_ANSWER } from '../sniff.ts';
import { scanAiken } from './read.ts';

export function writeAiken(exam: Exam, assets: Assets): Written {
  const { runs, problems } = writeEach(exam, assets, writeQuestion, ['sections', 'tags']);
  return { bytes: Buffer.from(aikenFile(runs.flatMap(({ written }) => written))), problems };
}

export function patchAiken(request: PatchRequest): Written {
  const text = decodeText(request.source.bytes);
  const { bytes, problems } = patchText(request, text, {
    sites: scanAiken(text, request.source.name).sites,
    edit(site, change, writing) {
      const { after, fields } = change;
      noteExtras(after, writing);
      return [
        ...(fields.has('wording') ? [replace(site.stem, stemLine(after, writing))] : []),
        ...(changesAnswers(change) ? [{ start: site.stem.end, end: site.end, text: answerLines(after, writing) }] : []),
      ];
    },
    add: writeQuestion,
    append: (questions) => insertAt(text.length, `\n\n${aikenFile(questions)}`),
    alone: aikenFile,
  });
  return { bytes: forMoodle(bytes, request), problems };
}

const STRICT = /^.+(?:\r?\n[A-Z][.)] .*){2,}\r?\nANSWER: [A-Z]\s*$/;

/** Thistle reads looser Aiken than Moodle does, which wants UTF-8 and capitals. What it would not read is written anew. */
function forMoodle(bytes: Uint8Array, { source, assets }: PatchRequest): Uint8Array {
  const text = decodeText(bytes);
  const { sites, reading } = scanAiken(text, source.name);
  const edits = questionsOf(reading.exam).flatMap((question) => {
    const site = sites.get(anchorOf(question).site!)!;
    if (STRICT.test(text.slice(site.stem.start, site.end).replace(/^[ \t]+/gm, ''))) return [];
    const written = attempt(question, { assets, problems: [] }, (writing) => writeQuestion(question, writing));
    return written ? replace({ start: site.stem.start, end: site.end }, written) : [];
  });
  return edits.length === 0 && isUtf8(bytes) ? bytes : Buffer.from(applyEdits(text, edits));
}

function aikenFile(questions: string[]): string {
  return `${questions.join('\n\n')}\n`;
}

function writeQuestion(question: Question, writing: WriteContext): string {
  const lines = stemLine(question, writing) + answerLines(question, writing);
  noteExtras(question, writing);
  return lines;
}

function noteExtras(question: Question, writing: WriteContext): void {
  noteMarks(question, 'Aiken', writing);
  noteFeedback(question, 'Aiken', writing);
}

/** Moodle would take "E. coli is…" for an option, unless a no-break space stands before it. */
function stemLine({ wording }: Question, writing: WriteContext): string {
  const line = plainLine(wording, writing);
  if (!line || line.search(AIKEN_ANSWER) === 0)
    throw new UserError('In Aiken a question needs a first line that is not an answer.');
  return /^[A-Z][.)]/.test(line) ? `\u00a0${line}` : line;
}

function answerLines(question: Question, writing: WriteContext): string {
  const answers = allOrNothing(answersOf(question, writing), writing);
  const { options, correct } =
    answers.kind === 'boolean'
      ? { options: ['True', 'False'].map(plainContent), correct: [answers.value ? 0 : 1] }
      : answers.kind === 'choice'
        ? answers
        : { options: [], correct: [] };
  if (correct.length !== 1 || options.length > 26)
    throw new UserError('Aiken holds only questions with options, of which one is known to be right.');
  const lines = options.map((option, index) => `\n${optionLetter(index)}. ${plainLine(option, writing)}`);
  return `${lines.join('')}\nANSWER: ${optionLetter(correct[0]!)}`;
}
