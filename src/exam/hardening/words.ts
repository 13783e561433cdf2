import { stemmer } from 'stemmer';
import { type BloomLevel, VERB_PRESETS } from '../../documents/questions/bloom.ts';
import { sentencesOf } from '../../platform/text/sentences.ts';
import { UNSPACED, wordsOf } from '../../platform/text/words.ts';

const OTHER_TASK_VERBS: Partial<Record<BloomLevel, string>> = {
  remember: 'give provide mention recognise tell indicate specify fill complete pick cite',
  understand: 'summarise generalise elaborate clarify express estimate comment rewrite restate',
  apply:
    'divide multiply calculate compute find determine show trace convert draw derive simplify work perform write insert sort',
  analyze: 'analyse categorise investigate deduce prove debug',
  evaluate: 'correct criticise critique decide recommend defend verify reflect',
  create: 'hypothesise propose suggest devise build',
};

/** The verbs that set a task, with the level that each usually asks for. */
export const TASK_VERBS: ReadonlyMap<string, BloomLevel> = new Map([
  ...Object.entries(OTHER_TASK_VERBS).flatMap(([level, verbs]) =>
    verbs.split(' ').map((verb) => [verb, level as BloomLevel] as const),
  ),
  ...[...VERB_PRESETS.long, ...VERB_PRESETS.standard].map(({ verb, level }) => [verb, level] as const),
]);

/** Function words that other languages in the Latin script do not share. */
const ONLY_ENGLISH = new Set(
  `the and what which why how when where who that this these those with from does are your you its it each between would
  should can following their there they than into about has have be by or if many much whether`.split(/\s+/),
);
const SMALL_WORDS = new Set(
  `a an is of to in on at as for do did was were will not no he she his her him we our i s t so then them both any all
  some one also using used given briefly answer question please main could might may must been being had but such altogether overall`.split(
    /\s+/,
  ),
);

/** The stemmer knows only regular endings, and rewording often changes a tense. */
const IRREGULAR = new Map(
  `sold:sell bought:buy made:make went:go goes:go paid:pay spent:spend ate:eat took:take got:get gave:give ran:run
  drove:drive wrote:write written:write held:hold kept:keep grew:grow fell:fall rose:rise led:lead began:begin won:win
  lost:lose broken:break chosen:choose became:become`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

function wordStemOf(word: string): string {
  return stemmer(IRREGULAR.get(word) ?? word);
}

/** What a text is about: the stems of its words, less those that any question might hold. */
export function topicWordsOf(text: string): Set<string> {
  const telling = wordsOf(text).filter(
    (word) => !ONLY_ENGLISH.has(word) && !SMALL_WORDS.has(word) && !TASK_VERBS.has(word),
  );
  return new Set(telling.map(wordStemOf));
}

/** The share of `words` that `text` holds; 1 when there are none. */
export function fractionFound(words: Iterable<string>, text: string): number {
  const present = new Set(wordsOf(text).map(wordStemOf));
  const all = [...words];
  return all.length === 0 ? 1 : all.filter((word) => present.has(word)).length / all.length;
}

export function containsPhrase(text: string, phrase: string): boolean {
  const words = wordsOf(phrase).join(' ');
  return words !== '' && ` ${wordsOf(text).join(' ')} `.includes(` ${words} `);
}

const FOREIGN = new Set(
  `le la les des du une est et quel quelle que der die das und ist ein eine sie wie welche el los las una es qué cuál por
  del di il che per het een wat van och är vad não uma qual jest yang apa`.split(/\s+/),
);

/** Statistical detectors are unreliable on a single sentence, so this counts function words. */
export function isEnglish(text: string): boolean {
  const words = wordsOf(text).filter((word) => /\p{L}{2}/u.test(word) || UNSPACED.test(word));
  const foreign = words.filter((word) => FOREIGN.has(word) || /[^\w\p{N}]/u.test(word)).length;
  const commands = sentencesOf(text).filter((sentence) => TASK_VERBS.has(wordsOf(sentence)[0] ?? '')).length;
  const english =
    commands +
    words.filter(
      (word) => ONLY_ENGLISH.has(word) || ['is', 'of', 'not', 'for', 'at', 'as', 'all', 'true'].includes(word),
    ).length;
  return words.length === 0 || (english > 0 && english >= foreign);
}
