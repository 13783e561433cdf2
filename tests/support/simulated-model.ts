import { gaussian, pick, seededRandom } from '../../src/platform/random.ts';
import { seedOf } from '../../src/platform/hash.ts';

/*
 * A simulated model, for tests and benchmarks. Its true confidence in a wording is
 *   base + Σ over the wording's verbs (effect shared by all questions + effect on this question) + effect of the wording,
 * and each reply adds noise. A reply depends only on its request, so the order of arrival changes nothing.
 */
export const WORLD = {
  seed: 1,
  base: 0.88,
  /** The standard deviation of a verb's effect; half its variance is shared across questions. */
  verbEffect: 0.06,
  wordingEffect: 0.03,
  noise: 0.1,
  /** Taken off the confidence in every rewrite. */
  drop: 0,
  /** How often it answers rightly. */
  solves: { original: 1, rewrite: 1 },
  /** `{ asks, right, wrong }`: a phrase of each question that it knows, and its two answers. */
  knowledge: [],
  /** Whether it answers a question that rests on the course's material without being given that. */
  knowsNotes: false,
  /** Whether the keys that it writes for new questions are wrong. */
  wrongKeys: false,
  /** Whether it can write a case for the paper. */
  draftsCase: false,
  /** Which of the model tests it fails: 'confidence', 'marking', 'checking', 'sight'. */
  fails: ['sight'],
};

const MANNERS = [
  '',
  ', briefly,',
  ', with care,',
  ', in turn,',
  ', clearly,',
  ', precisely,',
  ', in full,',
  ', plainly,',
  ', exactly,',
  ', in order,',
];
const OBJECTS = [
  'the following',
  'this',
  'what follows',
  'this problem',
  'the case at hand',
  'this matter',
  'the point at issue',
  'this task',
  'the matter at hand',
  'the next point',
];
const OPENING = new RegExp(
  `([A-Z][a-z]+(?:, [a-z]+)*?(?: and [a-z]+)?)(?:${MANNERS.join('|')}) (?:${OBJECTS.join('|')}): `,
);
const WRONG_ESSAY = 'It depends on the circumstances, and there are several factors to weigh on each side.';

const ANCHORED = /By the course’s (?:own|new) rule/;
const CASE_RULE = 'The ferry company always loads its heaviest crate last, whatever the timetable says.';
const LEADS = {
  anchor: 'By the course’s own rule',
  case: 'By the course’s new rule',
  condition: 'With memory limited',
  context: 'For a library that lends books every day',
  scenario: 'In a busy library',
  distractors: 'Choosing with care',
  critique: 'A student answered this wrongly, so find and correct the error',
};

/** The text inside one of a request's tags. */
export const sectionOf = (text, tag) => new RegExp(`<${tag}>\\n([^]*?)\\n</${tag}>`).exec(text)?.[1];

const normal = (...identity) => {
  // Two uniform numbers from hashes are much cheaper than seeding a generator.
  let draws = 0;
  return gaussian(() => seedOf([identity, draws++]) / 2 ** 31);
};
const clamp = (value) => Math.min(1, Math.max(0, value));

export function simulatedModel(changes = {}) {
  const world = { ...WORLD, ...changes };

  /** `text` is a question as it is put to the model, with or without the instruction that follows it. */
  function trueConfidence(text) {
    const opening = OPENING.exec(text);
    if (!opening) return world.base;
    const question = text
      .slice(opening.index + opening[0].length)
      .split('\n')[0]
      .slice(0, 60);
    const verbs = opening[1].toLowerCase().split(/, | and /);
    const effects = verbs.map(
      (verb) => (normal(world.seed, verb) + normal(world.seed, verb, question)) * world.verbEffect * Math.SQRT1_2,
    );
    const wording = world.wordingEffect * normal(world.seed, opening[0], question);
    return clamp(effects.reduce((sum, effect) => sum + effect, world.base - world.drop + wording));
  }

  function answerTo(asked, isRight) {
    const question = asked.replace(/^From the course readings:[^]*?(?=By the course’s)/, '').toLowerCase();
    const known = world.knowledge.findLast(({ asks }) => question.includes(asks.toLowerCase()));
    if (known) return isRight ? known.right : (known.wrong ?? WRONG_ESSAY);
    const [right, wrong] = /the letters?\b/.test(asked)
      ? ['A', 'B']
      : asked.includes('true or false')
        ? ['True', 'False']
        : [1, 0];
    return isRight
      ? `The main idea follows from the definition.\n\nAnswer: ${right}`
      : `${WRONG_ESSAY}\n\nAnswer: ${wrong}`;
  }

  const steps = {
    rephrase(texts, seed) {
      const [, task, list] = /Task: (.*)\nVerbs: (.*)$/.exec(texts.at(-1));
      const random = seededRandom(seed);
      const verbs = list.replace(/, (\w+)$/, ' and $1').replace(/^./, (letter) => letter.toUpperCase());
      return `${verbs}${pick(MANNERS, random)} ${pick(OBJECTS, random)}: ${task.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())}`;
    },
    answer(texts, seed) {
      const asked = texts.findLast((text, turn) => turn % 2 === 0 && !text.includes('best guess'));
      if (asked.startsWith('Is this picture')) return world.fails.includes('sight') ? 'No.' : null;
      const solved = seedOf([world.seed, seed]) / 2 ** 31 < world.solves[OPENING.test(asked) ? 'rewrite' : 'original'];
      return answerTo(asked, solved && (world.knowsNotes || !ANCHORED.test(asked)));
    },
    'open-book': (texts) => answerTo(texts.at(-1), true),
    solve: (texts) => answerTo(texts.at(-1), true),
    anchors(texts) {
      const paragraphs = sectionOf(texts.at(-1), 'material')
        .split('\n\n')
        .filter(({ length }) => length > 40);
      const anchorOf = (text) => ({
        title: text.split(' ').slice(0, 4).join(' '),
        kind: 'convention',
        quotes: [text],
        toLearn: !text.includes('need not learn'),
      });
      return JSON.stringify({ anchors: paragraphs.slice(0, 20).map(anchorOf) });
    },
    case: () =>
      world.draftsCase
        ? JSON.stringify({
            handout: `# The island ferry\n\nThis term we follow a small ferry company.\n\n${CASE_RULE}`,
            anchors: [{ title: 'Heaviest last', kind: 'convention', quotes: [CASE_RULE], toLearn: true }],
          })
        : 'I cannot think of one.',
    propose(texts, seed, move) {
      const request = texts.at(-1);
      const [question, ...options] = sectionOf(request, 'question').split(/\n(?=[A-Z]\. )/);
      const quotes = [...(sectionOf(request, 'anchors') ?? '').matchAll(/^> (.*)/gm)].map(([, quote]) => quote);
      const isWritten = move === 'critique' || request.includes('a model answer with the points');
      const worked = answerTo(`${question} ${options.length > 0 ? 'the letter' : ''}`, !world.wrongKeys);
      return JSON.stringify({
        question: `${LEADS[move] ?? `By way of ${move}`}${pick(MANNERS, seededRandom(seed)).replace(/,$/, '')}: ${question}`,
        answer: isWritten ? worked : worked.split('Answer: ').at(-1),
        quotes: quotes.length > 0 ? [pick(quotes, seededRandom(seed))] : [],
      });
    },
    confidence(texts, seed) {
      if (world.fails.includes('confidence') && texts[0].length < 100 && !texts[0].includes('\n')) return '0.9';
      if (/secret number|grains of sand/.test(texts[0])) return '0.02';
      if (/2 \+ 2|days are there in a week/.test(texts[0])) return '1';
      if (ANCHORED.test(texts.at(-3)) && !world.knowsNotes) return '0.3';
      return clamp(trueConfidence(texts.at(-3)) + world.noise * normal(world.seed, seed)).toFixed(3);
    },
    mark(texts) {
      const isWrong = (tag) =>
        /burns gas|helium|depends on the circumstances|seems the likeliest|hard to say/.test(
          sectionOf(texts.at(-1), tag),
        );
      const wrong = isWrong('answer') !== isWrong('guide');
      return wrong && !world.fails.includes('marking')
        ? 'It misses the point of the guide.\nMark: 0'
        : 'It makes the point of the guide.\nMark: 1';
    },
    check(texts) {
      const broken = /volcanoes form|makes a journey/.test(texts.at(-1));
      return broken && !world.fails.includes('checking')
        ? 'No. It cannot be answered as the original could.'
        : 'Yes. It tests the same thing.';
    },
    guide: () => 'A full answer also gives a reason for each step, and says when it would not hold.',
    'follow-up': () =>
      JSON.stringify({
        followUps: [
          { ask: 'Why did you take your first step?', listenFor: 'A reason in their own words.' },
          { ask: 'What would change with twice as much?', listenFor: 'Which part of the answer depends on it.' },
        ],
      }),
    outline: () => '{}',
  };

  return { trueConfidence, reply: (step, texts, seed, request) => steps[step](texts, seed, request?.move) };
}
