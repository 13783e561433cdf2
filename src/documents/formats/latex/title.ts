import type { Exam } from '../../questions/exam.ts';
import { keepsOldTitle } from '../changes.ts';
import type { Edit } from '../splice.ts';
import { isAside } from './content.ts';
import { insert, replace } from './edits.ts';
import { environment, escapeText } from './markup.ts';
import { nodesIn } from './ranges.ts';
import type { LatexFile } from './read.ts';
import { isCommand, lastArgument } from './syntax.ts';

/** Gives the paper its new title. `leftStanding` is an old title that should have gone, but is printed by a macro. */
export function titleEdits(file: LatexFile, imported: Exam, current: Exam): { edits: Edit[]; leftStanding: string[] } {
  const { preamble, body, titleLine } = file;
  const [title, keepsOld] = [escapeText(current.title), keepsOldTitle(imported, current)];
  const command = [...preamble, ...body].find((node) => isCommand(node, 'title'));
  const argument = file.title && command && lastArgument(command);
  if (current.title === imported.title || !(argument || titleLine)) return { edits: [], leftStanding: [] };
  if (argument) {
    const made = body.find((node) => isCommand(node, 'maketitle'));
    const old = escapeText(imported.title);
    const edits = [replace(argument, keepsOld && !made ? `${title}\\\\{}${old}` : title)];
    if (keepsOld && made) edits.push(insert(made.end, `\n${environment('center', old)}\n`));
    return { edits, leftStanding: [] };
  }
  const { span, isInMacro } = titleLine!;
  const { macros } = file.contextFor();
  const removed =
    keepsOld || isInMacro
      ? []
      : nodesIn(body, span).flatMap((node) => (node && !isAside(node, macros) ? replace(node) : []));
  const top = body.find(({ end }) => end > span.start)!.start;
  return {
    edits: [insert(top, `\n${environment('center', `\\Large\\textbf{${title}}`)}\n`), ...removed],
    leftStanding: isInMacro && !keepsOld ? [imported.title] : [],
  };
}
