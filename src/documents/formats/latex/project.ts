import { posix } from 'node:path';
import { UserError } from '../../../platform/errors.ts';
import { decodeText, encodeLike } from '../encoding.ts';
import { MAX_FILE_BYTES, MEGABYTE } from '../limits.ts';
import { lineFinder } from '../xml.ts';
import { AMC_DEFINITIONS } from './amc.ts';
import { betweenFileMarks, FILE_MARKS, OPENS_FILE } from './file-marks.ts';
import { findFile, type Folder } from './folder.ts';
import { argumentsFor, substitute, withoutComments } from './macros.ts';
import { allNodes, parseTex } from './syntax.ts';
import type { Macros } from './tree.ts';
import { SIGNATURES } from './vocabulary.ts';

interface Input {
  path: string;
  /** The command that names it. */
  call: string;
  /** What follows its `\endinput`. */
  unread: string;
}

/** A main file with the text of each `\input` in its place. */
export interface Project {
  folder: Folder;
  text: string;
  inputs: Input[];
}

const MAX_INPUTS = 2000;
const MAX_NESTING = 15;
const INPUT =
  /\\begin\{(verbatim|Verbatim|lstlisting|minted|comment)\}[^]*?(?:\\end\{\1\}|$)|%.*|\\(?:input|include|subfile)(?:\s*\{([^{}\n]{1,200})\}| +([\w./-]{1,200}))|\\(?:sub)?import\*?\{([^{}\n]{0,200})\}\{([^{}\n]{1,200})\}|\\[^]/g;
const PACKAGES = /\\(usepackage|RequirePackage|documentclass|LoadClass)\s*(?:\[[^\]]{0,500}\])?\s*\{([^{}]{1,300})\}/g;
const NAMED_FILE =
  /\\(?:include(?:graphics|pdf|svg)\*?|lstinputlisting|[vV]erbatim[iI]nput|inputminted)\s*(?:\[[^\]]{0,500}\])?(?:\{\w+\}(?=\{))?\s*\{([^{}]{1,200})\}/g;
/** A picture, or a plot's data, in the argument of any command. */
const FILE_NAME = /\{([^{}\n]{1,200}\.(?!tex\b)\w{2,4})\}/g;
const PICTURE_EXTENSIONS = ['', '.png', '.jpg', '.jpeg', '.PNG', '.JPG', '.pdf', '.svg', '.eps'];
export const ENCODING = { name: /(?<=^[^%\n]{0,200}\\usepackage ?\[)(?!utf8)\w+(?=\] ?\{inputenc\})/m, utf8: 'utf8' };

export function openProject(folder: Folder): Project {
  const inputs: Input[] = [];
  let size = 0;
  const expand = (text: string, within: string[], base: string): string =>
    text.replace(INPUT, (call, _, braced?: string, bare?: string, directory?: string, imported?: string) => {
      const name = braced ?? bare ?? imported;
      if (!name) return call;
      const places = [posix.join(base, directory ?? ''), directory ?? ''];
      const names = places.map((place) => (name.startsWith('/') ? name : posix.join(place, name)));
      const found = findFile(
        folder,
        names.flatMap((each) => [`${each}.tex`, each]),
      );
      if (!found || within.includes(found.path)) return call;
      if (within.length > MAX_NESTING)
        throw new UserError(
          `${found.path} lies more than ${MAX_NESTING} files deep in ${folder.main}, which is the most that Thistle reads.`,
        );
      size += found.bytes.length;
      if (inputs.length >= MAX_INPUTS || size > MAX_FILE_BYTES)
        throw new UserError(
          `${folder.main} brings in more than ${MAX_INPUTS} files or ${MAX_FILE_BYTES / MEGABYTE} MB, which is the most that Thistle reads.`,
        );
      const whole = decodeText(found.bytes);
      const end = /^\\endinput\b/m.exec(whole)?.index ?? whole.length;
      const index = inputs.push({ path: found.path, call, unread: whole.slice(end) }) - 1;
      return betweenFileMarks(index, expand(whole.slice(0, end), [...within, found.path], places[0]!));
    });
  return { folder, inputs, text: expand(decodeText(folder.read(folder.main)!), [folder.main], '') };
}

/** For people: "line 12", or "q2.tex, line 12". */
export function placeFinder({ text, inputs }: Project): (offset: number) => string {
  const lineAt = lineFinder(text);
  const open = [{ name: '', line: 1 }];
  const stretches = [{ start: 0, ...open[0]! }];
  for (const { 1: edge, 2: index, index: start } of inputs.length > 0 ? text.matchAll(FILE_MARKS) : []) {
    open.at(-1)!.line += lineAt(start) - lineAt(stretches.at(-1)!.start);
    if (edge === OPENS_FILE) open.push({ name: `${inputs[Number(index)]?.path}, `, line: 1 });
    else if (open.length > 1) open.pop();
    stretches.push({ start, ...open.at(-1)! });
  }
  return (offset) => {
    const { start, name, line } = stretches.findLast((stretch) => stretch.start <= offset)!;
    return `${name}line ${line + lineAt(offset) - lineAt(start)}`;
  };
}

/** The author's own classes and packages, by path, each after those that it loads. */
function ownPackages(folder: Folder, text: string, found = new Map<string, string>()): Map<string, string> {
  for (const [, command, names] of withoutComments(text).matchAll(PACKAGES))
    for (const name of names!.split(',')) {
      const file = findFile(folder, [`${name.trim()}.${/class/i.test(command!) ? 'cls' : 'sty'}`]);
      if (!file || found.has(file.path)) continue;
      const own = decodeText(file.bytes);
      ownPackages(folder, own, found.set(file.path, own)).delete(file.path);
      found.set(file.path, own);
    }
  return found;
}

/**
 * What the author's own classes and packages define. A copy of `exam` or AMC is skipped: their commands are built
 * in.
 */
export function packageMacros({ folder, text }: Project): Macros {
  const macros: Macros = new Map();
  const sources = [...ownPackages(folder, text).values()];
  if ([text, ...sources].some((source) => /^[^%\n]{0,300}\{automultiplechoice\}/m.test(source)))
    parseTex(AMC_DEFINITIONS, macros);
  for (const source of sources) if (!/\\gradetable\b|\\AMC@/.test(source)) parseTex(source, macros);
  for (const name of macros.keys()) if (SIGNATURES.has(name) && name !== 'question') macros.delete(name);
  return macros;
}

/** Finds a picture or a listing by the name that the paper gives it. */
export function fileFinder({ folder, text }: Project): (name: string) => ReturnType<typeof findFile> {
  const listed = /^[^%\n]{0,200}\\graphicspath\s*\{((?:\s*\{[^{}]*\})+)/m.exec(text)?.[1] ?? '';
  const places = ['', ...Array.from(listed.matchAll(/\{([^{}]*)\}/g), (match) => match[1]!)];
  return (name) =>
    findFile(
      folder,
      places.flatMap((place) => PICTURE_EXTENSIONS.map((extension) => place + name.trim() + extension)),
    );
}

/** The paths of the packages, pictures and listings that the text needs beside it. */
export function supportingPaths(project: Project): string[] {
  if (project.folder.isAlone) return [];
  const macros = packageMacros(project);
  const calls = [...allNodes(parseTex(project.text, macros))].flatMap((node) => {
    const macro = macros.get(node.type === 'environment' ? `begin:${node.name}` : node.name);
    const values = macro && argumentsFor(macro, node).map((argument) => argument?.source);
    return values && node.type !== 'definition' ? substitute(macro, values) : [];
  });
  const find = fileFinder(project);
  const text = withoutComments([project.text, ...calls].join('\n'));
  const named = [...text.matchAll(NAMED_FILE), ...text.matchAll(FILE_NAME)];
  return [...ownPackages(project.folder, project.text).keys(), ...named.flatMap(([, name]) => find(name!)?.path ?? [])];
}

/**
 * The files of a changed text. Where a change took away one of a file's two marks, or two uses of it now differ, its
 * text stays in the file that named it.
 */
export function filesOf({ folder, inputs }: Project, text: string, keepUnread: boolean): Map<string, Uint8Array> {
  const texts = new Map<string, string>();
  const open = [{ index: -1, text: '' }];
  const merge = (): void => void (open.at(-2)!.text += open.pop()!.text);
  const pieces = inputs.length > 0 ? text.split(FILE_MARKS) : [text];
  for (let at = 0; at < pieces.length; at += 3) {
    open.at(-1)!.text += pieces[at];
    const index = Number(pieces[at + 2]);
    if (pieces[at + 1] === OPENS_FILE) open.push({ index, text: '' });
    else if (open.some((file) => file.index === index)) {
      while (open.at(-1)!.index !== index) merge();
      const { path, call, unread } = inputs[index]!;
      const own = open.at(-1)!.text + (keepUnread ? unread : '');
      if ((texts.get(path) ?? own) === own) {
        texts.set(path, own);
        open.at(-1)!.text = call;
      }
      merge();
    }
  }
  while (open.length > 1) merge();
  return new Map(
    [[folder.main, open[0]!.text] as const, ...texts].map(([path, own]) => {
      const bytes = folder.read(path)!;
      return [path, own === decodeText(bytes) ? bytes : encodeLike(own, bytes, ENCODING)];
    }),
  );
}
