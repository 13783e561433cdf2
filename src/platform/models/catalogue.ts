import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import type { CatalogueEntry } from './model.ts';

export interface HubFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** A model on the Hugging Face hub, pinned to one commit. */
export interface HubModel {
  name: string;
  title: string;
  repository: string;
  commit: string;
  weights: HubFile;
  /** Present where the weights are safetensors. */
  conversion?: { otherFiles: HubFile[]; outputBytes: number };
}

export interface TokenSampling {
  topK: number;
  topP: number;
  minP: number;
  presencePenalty: number;
}

export interface KnownModel extends HubModel, Pick<CatalogueEntry, 'summary' | 'memoryBytes'> {
  /** What its makers advise, where they do. */
  sampling?: TokenSampling;
}

export const DEFAULT_MODEL: string = 'qwen3-4b';

const SMOLLM2_TOKENISER: HubFile[] = [
  {
    name: 'tokenizer.json',
    bytes: 2_104_556,
    sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c',
  },
  {
    name: 'tokenizer_config.json',
    bytes: 3764,
    sha256: '4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df',
  },
];

const KNOWN_MODELS: KnownModel[] = [
  {
    name: 'qwen3-4b',
    title: 'Qwen3 4B',
    summary: 'The most capable of the three. It is slow on a computer without a graphics processor.',
    memoryBytes: 4.5e9,
    sampling: { topK: 20, topP: 0.8, minP: 0, presencePenalty: 1.5 },
    repository: 'Qwen/Qwen3-4B-GGUF',
    commit: 'bc640142c66e1fdd12af0bd68f40445458f3869b',
    weights: {
      name: 'Qwen3-4B-Q4_K_M.gguf',
      bytes: 2_497_280_256,
      sha256: '7485fe6f11af29433bc51cab58009521f205840f5b4ae3a32fa7f92e8534fdf5',
    },
  },
  {
    name: 'smollm2-360m',
    title: 'SmolLM2 360M',
    summary: 'Quick on any laptop and good for seeing how Thistle works, but far weaker than a student’s AI.',
    memoryBytes: 1.2e9,
    repository: 'HuggingFaceTB/SmolLM2-360M-Instruct',
    commit: 'a10cc1512eabd3dde888204e902eca88bddb4951',
    weights: {
      name: 'model.safetensors',
      bytes: 723_674_912,
      sha256: 'e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e',
    },
    conversion: {
      otherFiles: [
        { name: 'config.json', bytes: 846, sha256: '224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee' },
        ...SMOLLM2_TOKENISER,
      ],
      outputBytes: 387e6,
    },
  },
  {
    name: 'smollm2-135m',
    title: 'SmolLM2 135M',
    summary: 'The quickest and the weakest: only for checking that everything runs.',
    memoryBytes: 0.7e9,
    repository: 'HuggingFaceTB/SmolLM2-135M-Instruct',
    commit: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
    weights: {
      name: 'model.safetensors',
      bytes: 269_060_552,
      sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
    },
    conversion: {
      otherFiles: [
        { name: 'config.json', bytes: 861, sha256: '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a' },
        ...SMOLLM2_TOKENISER,
      ],
      outputBytes: 145e6,
    },
  },
];

export function knownModel(name: string): KnownModel | undefined {
  return KNOWN_MODELS.find((model) => model.name === name.trim().toLowerCase());
}

export function hubFiles(model: HubModel): HubFile[] {
  return [...(model.conversion?.otherFiles ?? []), model.weights];
}

export function downloadBytes(model: HubModel): number {
  return hubFiles(model).reduce((sum, file) => sum + file.bytes, 0);
}

/** Where its GGUF file is or will be. */
export function cachedPath(model: HubModel): string {
  const folder = process.env.THISTLE_MODELS || join(envPaths('thistle', { suffix: '' }).cache, 'models');
  return resolve(folder, `${model.name}-${model.commit.slice(0, 8)}.gguf`);
}

/** A name outside the catalogue is itself a path. */
export function modelFilePath(name: string): string {
  const model = knownModel(name);
  return model ? cachedPath(model) : resolve(name);
}

export function listCatalogue(): CatalogueEntry[] {
  return KNOWN_MODELS.map((model) => ({
    name: model.name,
    title: model.title,
    summary: model.summary,
    downloadBytes: downloadBytes(model),
    memoryBytes: model.memoryBytes,
    isDefault: model.name === DEFAULT_MODEL,
    downloaded: existsSync(modelFilePath(model.name)),
  }));
}
