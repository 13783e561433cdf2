import { ALSO_NOUNS, COMMAND_CUES, NOUN_CUES, QUESTION_CUES, VERB_LEVELS, type Cue } from './bloom-cues.ts';
import { BLOOM_LEVELS, type BloomLevel } from './bloom.ts';
import type { QuestionType } from './exam.ts';

/** How many characters of a clause are read, so that time stays linear in the length of the question. */
const CLAUSE_LENGTH = 200;

/** Nothing is created by picking an option or giving a value, whatever the verb. */
const OPEN_TYPES: readonly QuestionType[] = ['essay', 'short-answer', 'other'];

const CODE = /```[^]*?```|`[^`\n]+`/g;
/** A closing dollar sign follows no space and precedes no digit, which tells maths from prices. */
const MATHS = /\$\$[^$]+\$\$|\$[^$\s](?:[^$\n]*[^$\s])?\$(?!\d)/g;
const TABLE_ROW = /^\|.*/gm;
const QUOTATION = /["“][^"“”\n]*["”]/g;
const SENTENCE_BREAK = /(?<=[.?!])(?<!\b(?:e\.g|i\.e|vs)\.) |\n/;
const CLAUSE_BREAK = /[,:;] (?:(?:and|or|then) )?| (?:and|or|then|[-–—]) /g;
const NUMBERING = /^(?:[^a-z\d§¤]|\w{1,3}\))+/;

const LEAD_IN =
  /^(?:(?:(?:how )?(?:can|could|would|will|might) you|why don['’]t you|you (?:are (?:asked|required)|have been asked|need) to|your task is to|(?:be able|ability|capacity|try) to|please|now|first|next|also|hence|then|(?!\w*ply\b)\w{4,}ly),? )+/;
const QUESTION_WORD = /^(?:(?:in|to|for|of|by|on|at|from) )?(?:what|which|who|whom|whose|why|how)\b/;
/** A verb before its subject marks a question, whose question mark is often left off. */
const INVERTED =
  /^(?:(?:do|would|can|could) you\b|(?:(?:when|where) )?(?:is|are|was|were|does|did|should|would|could|can|do (?:we|they)) (?!.*[.!]$))/;
const ASKS_FOR_A_METHOD = /^how (?:to|(?:do|does|can|could|should|would|might) (?:i|we|you|one|someone)) /;
const HAS_OBJECT =
  /^\S+(?: (?:(?:an?|the|this|these|those|your|each|both|its?|them|their|one|two|three|four|five|some|any|all|how|why|what|which|whether|between|down|up|out)\b|[§¤])|$)/;
const SECOND_VERB = /^\S+(?:,| and| or) (\w+)/;
const OPENS_A_PHRASE = /^(?:\w+ing|in|on|for|from|with|by|as|at|to|if|given|based|after|before|when|without)\b|[:;] $/;
const SUBORDINATE = /\b(?:to|how|why|that|which|who|can|should|must)\b/;
const SETS_THE_SCENE = /^(?:imagine|suppose|assume|consider|pretend) (?!a new|how|what|whether)/;
const ASKS_FOR_WORKING = /^(?:justify|support|verify|show|explain) (?:all )?your (?:answers?|work|working|reasoning)\b/;
const GIVEN = /[§¤]|(?<![\w.])(?!(?:1\d|20)\d\d\b)\d[\d.,]*/g;
const ASKS_FOR_A_VALUE = /\b(?:how (?:many|much|far|long|fast)|what|value|output|equals?)\b/;

/** The words that address the student, without the code, maths, tables and quotations that they are about. */
function proseOf(text: string): string {
  return text
    .replace(CODE, ' ¤ ')
    .replace(MATHS, ' § ')
    .replace(TABLE_ROW, '')
    .replace(QUOTATION, (quotation) => (quotation === text ? quotation : /[.?!].$/.test(quotation) ? '“”.' : '“”'))
    .toLowerCase()
    .replace(/(?<=\w\w[iy])ze/g, 'se')
    .replace(/[^\S\n]+/g, ' ');
}

function cueLevel(cues: readonly Cue[], text: string): BloomLevel | undefined {
  const clause = text.slice(0, CLAUSE_LENGTH);
  return cues.find(([pattern]) => pattern.test(clause))?.[1];
}

function firstWord(clause: string): string {
  return /^[a-z-]*/.exec(clause)![0];
}

/** Whether what follows the first word shows it to be a verb: "design a…", "design and build…". */
function readsAsVerb(command: string): boolean {
  return HAS_OBJECT.test(command) || VERB_LEVELS.has(SECOND_VERB.exec(command)?.[1] ?? '');
}

function commandLevel(clause: string): BloomLevel | undefined {
  const command = clause.replace(LEAD_IN, '');
  const level = VERB_LEVELS.get(firstWord(command));
  if (!level) return undefined;
  if (/^critically (?!analyse|reflect)/.test(clause) && level !== 'create') return 'evaluate';
  return cueLevel(COMMAND_CUES, command) ?? level;
}

/** "How do we tell…?" is as demanding as its verb, but a known way of making something is applied, not created. */
function methodLevel(clause: string): BloomLevel | undefined {
  if (!ASKS_FOR_A_METHOD.test(clause)) return undefined;
  const level = commandLevel(clause.replace(ASKS_FOR_A_METHOD, ''));
  if (level === 'remember') return undefined;
  return level === 'create' ? 'apply' : level;
}

function isQuestion(sentence: string): boolean {
  return sentence.endsWith('?') || INVERTED.test(sentence);
}

/** The level of each clause that gives a command or asks a question. */
function demandsOf(sentence: string): BloomLevel[] {
  const demands: BloomLevel[] = [];
  const questioning = isQuestion(sentence);
  const starts = [0, ...Array.from(sentence.matchAll(CLAUSE_BREAK), (match) => match.index + match[0].length)];
  // "Nurses assess, plan and evaluate care" tells the student to do nothing.
  let addressesStudent = true;

  for (const [index, start] of starts.entries()) {
    const clause = sentence.slice(start, start + CLAUSE_LENGTH);
    const command = clause.replace(LEAD_IN, '');
    const before = sentence.slice(starts[index - 1] ?? 0, start);
    const afterPause = !/\w (?:and|or) $/.test(before);
    if (index === 1) addressesStudent = demands.length > 0;
    addressesStudent ||=
      afterPause && (OPENS_A_PHRASE.test(before) || SETS_THE_SCENE.test(before) || HAS_OBJECT.test(command));

    // In "explain how historians collect and evaluate sources", the last verb is the historians'.
    const nested = SUBORDINATE.test(before) && !afterPause;
    const followsVerb = VERB_LEVELS.has(firstWord(before)) && before.split(' ').length <= 4;
    const doubtful = nested || (ALSO_NOUNS.has(firstWord(command)) && !followsVerb && command === clause);
    const isCommand = addressesStudent && (afterPause || demands.length > 0) && (!doubtful || readsAsVerb(command));
    const asks = questioning ? afterPause || QUESTION_WORD.test(clause) : index === 0 && QUESTION_WORD.test(clause);

    const asked = asks ? cueLevel(QUESTION_CUES, clause) : undefined;
    const commanded = isCommand ? commandLevel(clause) : undefined;
    // "How would you improve…?" is settled by its verb, but "How would you test…?" asks for a plan.
    const level = asked === 'create' ? asked : (commanded ?? (asks ? methodLevel(clause) : undefined) ?? asked);
    if (level) demands.push(level);
  }
  return demands;
}

/** Whether there is something to work on (figures other than years, maths or code) and a result is wanted. */
function isCalculation(prose: string, type: QuestionType): boolean {
  const givens = prose.match(GIVEN) ?? [];
  if (type === 'numeric') return givens.length > 0;
  return (givens.length > 1 || /[§¤]/.test(prose)) && ASKS_FOR_A_VALUE.test(prose);
}

/** For a last sentence with no clear demand: a plain question, an unfinished stem, a statement or a topic. */
function weakLevel(sentence: string, type: QuestionType): BloomLevel {
  if (isQuestion(sentence) || QUESTION_WORD.test(sentence)) return 'remember';
  if (!OPEN_TYPES.includes(type))
    return /\b(?:because|indicates|implies|suggests|example of)\b/.test(sentence) ? 'understand' : 'remember';
  return (
    commandLevel(sentence.slice(0, CLAUSE_LENGTH)) ??
    cueLevel(NOUN_CUES, sentence) ??
    (type === 'essay' ? 'understand' : 'remember')
  );
}

/** The highest level that a question's plain wording asks for. docs/exam-methods.md has its accuracy. */
export function estimateBloom(text: string, type: QuestionType): BloomLevel {
  const prose = proseOf(text);
  const sentences = prose
    .split(SENTENCE_BREAK)
    .map((sentence) => sentence.replace(NUMBERING, '').trimEnd())
    .filter((sentence) => sentence !== '' && !ASKS_FOR_WORKING.test(sentence));
  const demands = sentences
    .flatMap((sentence) => demandsOf(sentence.replace(SETS_THE_SCENE, 'given ')))
    .map((level) => (level === 'create' && !OPEN_TYPES.includes(type) ? 'apply' : level));
  const highest = BLOOM_LEVELS.findLast((level) => demands.includes(level));

  if (highest && highest !== 'remember') return highest;
  if (isCalculation(prose, type)) return 'apply';
  // "Justify your answer" adds nothing to a calculation, but turns a plain question into a judgement.
  if (/\bjustify your\b/.test(prose)) return 'evaluate';
  return highest ?? weakLevel(sentences.at(-1) ?? '', type);
}
