import type { HubModel } from '../catalogue.ts';

export type EncoderName = 'english' | 'multilingual';

export const ENCODERS: Record<EncoderName, HubModel> = {
  english: {
    name: 'minilm-l6',
    title: 'The English sentence model',
    repository: 'sentence-transformers/all-MiniLM-L6-v2',
    commit: '1110a243fdf4706b3f48f1d95db1a4f5529b4d41',
    weights: {
      name: 'model.safetensors',
      bytes: 90_868_376,
      sha256: '53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db',
    },
    conversion: {
      otherFiles: [
        { name: 'config.json', bytes: 612, sha256: '953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41' },
        {
          name: 'tokenizer.json',
          bytes: 466_247,
          sha256: 'be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037',
        },
      ],
      outputBytes: 26e6,
    },
  },
  multilingual: {
    name: 'multilingual-minilm-l12',
    title: 'The multilingual sentence model',
    repository: 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2',
    commit: 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42',
    weights: {
      name: 'model.safetensors',
      bytes: 470_641_600,
      sha256: 'eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b',
    },
    conversion: {
      otherFiles: [
        { name: 'config.json', bytes: 645, sha256: '6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e' },
        {
          name: 'tokenizer.json',
          bytes: 9_081_518,
          sha256: '2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8',
        },
      ],
      outputBytes: 134e6,
    },
  },
};

/** Reads two English texts together, and says whether the second follows from the first. */
export const JUDGE: HubModel = {
  name: 'nli-minilm2-l6',
  title: 'The model that compares statements',
  repository: 'cross-encoder/nli-MiniLM2-L6-H768',
  commit: 'b95119ce93d3e065de6214e38cd4a97b0f2f2c6d',
  weights: {
    name: 'model.safetensors',
    bytes: 328_499_560,
    sha256: 'ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35',
  },
  conversion: {
    otherFiles: [
      { name: 'config.json', bytes: 875, sha256: '8b0e41caff7567c0f53e6983f35591c3dec59507c9173ab125c5823394fb57f3' },
      {
        name: 'tokenizer.json',
        bytes: 1_356_048,
        sha256: '82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6',
      },
    ],
    outputBytes: 93e6,
  },
};

/** Words that nearly any English question holds, and other languages written in Latin letters do not. */
const ENGLISH_WORD =
  /\b(the|what|how|when|where|which|why|who|can|does|are|and|for|with|my|you|it|this|that|of|there|from|about|should|your|have|be|not|do i|is an?)\b/i;
const TEXTS_LOOKED_AT = 2000;
/** Shorter texts, such as glossary terms, say nothing of their language unless by their script. */
const SENTENCE_WORDS = 5;

/** The English model is smaller, faster and better at English, but makes nothing of any other language. */
export function encoderFor(texts: readonly string[]): EncoderName {
  const stride = Math.ceil(texts.length / TEXTS_LOOKED_AT);
  const verdicts = texts.flatMap((text, index) => {
    if (index % stride !== 0) return [];
    if (ENGLISH_WORD.test(text)) return true;
    const isOtherScript = /(?:[^\P{L}\p{Script=Latin}]){2}/u.test(text);
    return isOtherScript || text.split(/\s+/).length >= SENTENCE_WORDS ? false : [];
  });
  return verdicts.filter(Boolean).length >= 0.7 * verdicts.length ? 'english' : 'multilingual';
}
