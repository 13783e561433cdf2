import { posix } from 'node:path';
import { toText } from '../../questions/text.ts';
import type { Assets, Doubt, Problem, SourceFile } from '../format.ts';
import { checkQuestionCount } from '../limits.ts';
import { isAmc } from './amc.ts';
import { noteTellingOrder } from './choices.ts';
import { type Context, contentOf } from './content.ts';
import { filesBeside } from './files.ts';
import { folderOf } from './folder.ts';
import { openProject, packageMacros, placeFinder, type Project } from './project.ts';
import { allNodes, isCommand, lastArgument, parseTex } from './syntax.ts';
import type { TexNode } from './tree.ts';
import { OTHER_FILES } from './vocabulary.ts';

/** A LaTeX document, parsed, with the files that it names. */
export interface Tex {
  project: Project;
  /** Of its main file. */
  name: string;
  title?: string;
  preamble: TexNode[];
  body: TexNode[];
  assets: Assets;
  problems: Problem[];
  doubts: Doubt[];
  where: (offset: number) => string;
  /** What is reported in it is listed, with the question if there is one. */
  contextFor(questionId?: string): Context;
}

export async function openTex(file: SourceFile): Promise<Tex> {
  const project = openProject(folderOf(file));
  const { text, folder } = project;
  checkQuestionCount(file.name, text.match(/^[ \t]*\\(?:question\b|begin\{question)/gm)?.length ?? 0);
  const macros = packageMacros(project);
  const nodes = parseTex(text, macros);
  const document = nodes.find((node) => node.type === 'environment' && node.name === 'document');
  const preamble = document ? nodes.slice(0, nodes.indexOf(document)) : [];
  // AMC's questions may be set out in the preamble.
  const early = preamble.filter((node) => isAmc(macros) && isCommand(node, 'element'));
  const body = document ? [...early, ...document.children] : nodes;
  noteTellingOrder(body, macros);
  const [assets, problems, doubts]: [Assets, Problem[], Doubt[]] = [new Map(), [], []];
  const where = placeFinder(project);
  const doubt = (place: string, message: string): void => {
    for (const list of [problems, doubts]) list.push({ where: place, message });
  };
  const shared = {
    macros,
    originals: new Map(),
    allowance: { characters: 30 * text.length + 100_000 },
    files: await filesBeside(project, assets),
    depth: 0,
  };
  const contextFor = (questionId?: string): Context => ({
    ...shared,
    secrets: [],
    report: (message, at) => void problems.push({ where: where(at.start), message, ...(questionId && { questionId }) }),
    doubt: (message, at) => doubt(where(at.start), message),
  });
  if (folder.others.length > 0)
    doubt(
      file.name,
      `It holds several documents. ${folder.main} was read, and not ${folder.others.slice(0, 5).join(', ')}.`,
    );
  for (const node of allNodes(nodes)) {
    const isMissing =
      node.type === 'command' && OTHER_FILES.has(node.name) && !shared.files.text(lastArgument(node)?.source ?? '');
    if (isMissing)
      doubt(
        where(node.start),
        `${node.source} names a file that is not with the paper. Import the folder, or a zip, that holds them both.`,
      );
  }
  const named = [...nodes, ...body].find((node) => isCommand(node, 'title'));
  const title = toText(
    contentOf((named && lastArgument(named)?.children) ?? [], { ...contextFor(), report: () => {} }),
  );
  return {
    project,
    name: posix.basename(folder.main),
    title: title.replace(/\s+/g, ' ') || undefined,
    preamble,
    body,
    assets,
    problems,
    doubts,
    where,
    contextFor,
  };
}
