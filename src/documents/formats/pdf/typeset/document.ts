import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NodeCompiler } from '@myriaddreamin/typst-ts-node-compiler';
import { UserError } from '../../../../platform/errors.ts';
import { assetAt } from '../../assets.ts';
import type { Assets, Problem, Written } from '../../format.ts';
import { type Code, quote } from './code.ts';
import type { Setter } from './content.ts';
import { STYLE } from './style.ts';

type Place = Omit<Problem, 'message'>;

export interface Page {
  title: string;
  runningHead: string;
  /** Typst definitions that the body uses. */
  definitions: string;
  body: (setterAt: (place: Place) => Setter) => Code[];
}

/** The compiler sees only this folder, which never exists: pictures are handed to it in memory. */
const WORKSPACE = join(tmpdir(), `thistle-${randomUUID()}`);
let shared: NodeCompiler | undefined;

/** PDF/A forbids a missing glyph, so exporting the characters under that standard shows which have none. */
function unprintable(compiler: NodeCompiler, characters: string[]): string[] {
  if (characters.length === 0) return [];
  try {
    const source = `#set document(date: datetime.today())\n#${quote(characters.join(' '))}`;
    compiler.pdf({ mainFileContent: source }, { pdfStandard: 'a-2b', creationTimestamp: 0 });
    return [];
  } catch {
    const half = characters.length >> 1;
    return half === 0
      ? characters
      : [characters.slice(0, half), characters.slice(half)].flatMap((part) => unprintable(compiler, part));
  }
}

/** `layout` is given the Typst code for the picture's path. Throws if the picture cannot be drawn. */
export function pictureAsPdf(bytes: Uint8Array, layout: (path: Code) => string): Uint8Array {
  const compiler = (shared ??= NodeCompiler.create({ workspace: WORKSPACE }));
  try {
    compiler.mapShadow(join(WORKSPACE, 'picture'), Buffer.from(bytes));
    return compiler.pdf({ mainFileContent: layout(quote('/picture')), resetRead: true });
  } finally {
    forget(compiler);
  }
}

/** The exam does not stay in the compiler's memory. */
function forget(compiler: NodeCompiler): void {
  compiler.resetShadow();
  compiler.evictCache(0);
}

export function typeset({ title, runningHead, definitions, body }: Page, assets: Assets): Written {
  const compiler = (shared ??= NodeCompiler.create({ workspace: WORKSPACE }));
  const problems: Problem[] = [];
  const charactersAt = new Map<Place, Set<string>>();
  const paths = new Map<string, string | null>();

  const picture = (url: string): string | null => {
    const asset = assetAt(assets, url);
    if (!asset || paths.has(url)) return paths.get(url) ?? null;
    const path = `/picture-${paths.size}`;
    compiler.mapShadow(join(WORKSPACE, path), Buffer.from(asset.bytes));
    const isShown = compiler.compile({ mainFileContent: `#image(${quote(path)})`, resetRead: true }).result !== null;
    paths.set(url, isShown ? path : null);
    return picture(url);
  };
  const setterAt = (place: Place): Setter => {
    const characters = new Set<string>();
    charactersAt.set(place, characters);
    const text = (value: string): Code => {
      for (const character of value.match(/[^\0-\u017f\s\p{Cf}\p{Variation_Selector}]/gu) ?? [])
        characters.add(character);
      return quote(value);
    };
    return { text, picture, report: (message) => void problems.push({ ...place, message }) };
  };

  try {
    const head = `#let doc-title = ${setterAt({ where: 'Title' }).text(title)}\n#let running-head = ${quote(runningHead)}`;
    const blocks = body(setterAt).map((code) => `#(${code})\n`);
    const compiled = compiler.compile({
      mainFileContent: [head, STYLE, definitions, ...blocks].join('\n'),
      resetRead: true,
    });
    const document = compiled.result;
    if (!document) {
      const [first] = (compiled.takeDiagnostics()?.shortDiagnostics ?? []) as { message: string }[];
      throw new UserError(`The PDF could not be typeset (${first?.message}). Export to Word instead.`);
    }
    // The layout cache is most of the memory, so it is freed before the PDF is written.
    compiler.evictCache(0);
    const bytes = compiler.pdf(document);
    const missing = new Set(
      unprintable(compiler, [...new Set([...charactersAt.values()].flatMap((each) => [...each]))]),
    );
    for (const [place, characters] of charactersAt) {
      const lost = [...characters].filter((character) => missing.has(character)).slice(0, 10);
      if (lost.length > 0)
        problems.push({
          ...place,
          message: `No font on this computer has ${lost.join(' ')}, so an empty box is printed instead.`,
        });
    }
    return { bytes, problems };
  } finally {
    forget(compiler);
  }
}
