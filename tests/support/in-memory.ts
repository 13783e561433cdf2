import { execute } from '../../src/exam/hardening/kinds/execute.ts';
import { sideOf } from '../../src/exam/hardening/engine/measurement.ts';
import { posedText } from '../../src/exam/hardening/prompts.ts';
import { settingsSchema } from '../../src/exam/hardening/settings.ts';
import { basisOf, placeQuestions } from '../../src/exam/hardening/task.ts';
import { judge } from '../../src/exam/hardening/verdict.ts';
import { plainContent } from '../../src/documents/questions/content.ts';

const KEYS = {
  none: { type: 'essay', key: { kind: 'unknown' } },
  exact: { type: 'numeric', key: { kind: 'numeric', answers: [{ value: 1, tolerance: 0 }] } },
  open: { type: 'essay', key: { kind: 'open', guide: plainContent('Its ratio of useful output to input.') } },
};

/** A paper of distinct questions that the simulated model answers with no further knowledge. */
export function simulatedExam(count, keys = 'exact') {
  const name = (index) =>
    (index + 10)
      .toString(26)
      .replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
      .repeat(2);
  const items = Array.from({ length: count }, (_, index) => ({
    kind: 'question',
    id: `q${index + 1}`,
    label: String(index + 1),
    wording: plainContent(`What is the efficiency of the ${name(index)} engine?`),
    ...KEYS[keys],
  }));
  return { title: 'Simulated paper', items };
}

/** Course notes with one rule of its own in each paragraph. */
export const simulatedNotes = (count) =>
  Array.from(
    { length: count },
    (_, index) =>
      `Rule ${index + 1} of this course is that stage ${index + 1} of any engine loses a fixed ${index + 2} parts in a hundred.`,
  ).join('\n\n');

/** Runs the real engine against a model in this process, with nothing stored. `reply` is as `simulatedModel` gives. */
export async function runInMemory(
  exam,
  reply,
  settings = {},
  kind = 'harden',
  notes = null,
  { checkpoint, slots } = {},
) {
  const items = placeQuestions(exam).map(({ task }) => ({ task }));
  const files = notes ? [{ name: 'notes.md', kind: 'reading', text: notes, listed: false }] : [];
  const seen = new Map(
    items.map(({ task }) => [task.id, { task, samples: new Map(), evaluations: new Map(), rewrites: [], redraws: [] }]),
  );
  const keys = new Set();
  const model = { identity: 'simulated', name: 'simulated', mayThink: false };
  const started = [];
  let trust;
  await execute(
    { kind, items, material: { files, anchors: [], openBook: false } },
    {
      settings: settingsSchema.parse(settings),
      models: { answer: model, rewrite: model, mark: model },
      image: () => null,
      checkpoint,
      slots,
      async call({ key, request }) {
        keys.add(key);
        const given = await reply(
          request.step,
          request.messages.map(({ text }) => text),
          request.seed,
          request,
        );
        return {
          text: given.text ?? given,
          finish: given.finish ?? 'complete',
          thought: false,
          inputTokens: 0,
          outputTokens: 0,
        };
      },
      record: {
        trust: (found) => (trust = found),
        checkpoint: (reached) => (checkpoint = reached),
        started: ({ id }) => started.push(id),
        anchors: () => undefined,
        draftedCase: () => undefined,
        draftedKey: ({ id }, draftedKey) => Object.assign(seen.get(id), { draftedKey }),
        sample: ({ id }, sample) => seen.get(id).samples.set(sample.id, sample),
        evaluation: ({ id }, evaluation) => seen.get(id).evaluations.set(evaluation.position, evaluation),
        rewrite: ({ id }, rewrite) => seen.get(id).rewrites.push(rewrite),
        redraw: ({ id }, reason) => seen.get(id).redraws.push(reason),
        finished: ({ id }, outcome, calls) => Object.assign(seen.get(id), { outcome, calls }),
      },
    },
  );
  return { trust, checkpoint, started, calls: keys.size, questions: [...seen.values()].map(summarised) };
}

function summarised({ samples, evaluations, ...question }) {
  const { outcome, rewrites } = question;
  const all = [...samples.values()].toSorted((a, b) => a.id.localeCompare(b.id));
  const confirming = (id, aided) =>
    all.filter((one) => one.purpose === 'confirmation' && one.wordingId === id && one.withReadings === aided);
  const side = (id, aided = false) =>
    sideOf(confirming(id, aided).map((sample) => ({ ...sample, undecided: sample.unscored === 'undecided' })));
  const winner = rewrites.find(({ origin }) => origin === 'winner');
  return {
    ...question,
    samples: all,
    evaluations: [...evaluations.values()],
    winner: winner && { ...winner, text: posedText(winner.revision) },
    ...(outcome.kind === 'compared' &&
      judge(side(basisOf(question.task)), side(outcome.wordingId), {
        ...outcome,
        withSource: winner.sources.length > 0 ? side(outcome.wordingId, true).marks : null,
      })),
  };
}
