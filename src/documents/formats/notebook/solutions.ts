/** The ways in which a notebook marks its solutions: tags, and the conventions of nbgrader and Otter. */
import { readLabel } from '../paper/notation.ts';
import { type Cell, sourceOf } from './cells.ts';

export interface Divided {
  /** What a student gets of it. Absent for a cell that a student does not get. */
  shown?: string;
  solution: string;
}

const EDGE =
  /^([ \t]*)([#%/;=*-]*|<!--|""" *#)[ \t]*(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME|TESTS|QUESTION|PROMPT)\b(.*)/i;
const SOLUTION_LINE = /^(\s*(?:[\w.[\], ]+ = )?).*# ?SOLUTION( NO PROMPT)?\s*$/;
const SOLUTION_TAG = /(?:^|[-_ ])(?:solutions?|answers?|soln?|instructor|teacher)(?:$|[-_ ])/i;
const HIDDEN_TAG = /^(?:remove[-_](?:cell|input)|hidden[-_]tests?)$/i;

function opensWithLabel(code: string): boolean {
  const comment = /^\s*(?:#+|\/\/|%|--)[ \t]*(.*)/.exec(code)?.[1]?.replace(/[\s#\d]+$/, '');
  return /^(?:answer|model)$/.test(readLabel(`${comment}:`)?.kind ?? '');
}

/** Takes out what lies between a BEGIN and its END. One that is never ended runs to the end of the cell. */
function withoutRegions(text: string, isCode: boolean): Required<Divided> {
  const [shown, solution]: [string[], string[]] = [[], []];
  let open: string | undefined;
  for (const line of text.split(/\r?\n/)) {
    const [, margin, sign = '', edge, typed = '', rest = ''] = EDGE.exec(line) ?? [];
    const name = sign ? typed.toUpperCase() : typed;
    const [, kept, isSilent] = (isCode && line.length < 2000 && SOLUTION_LINE.exec(line)) || [];
    if (/SOLUTION|HIDDEN TESTS|MARK SCHEME/.test(name)) {
      open = edge?.toUpperCase() === 'BEGIN' ? name : undefined;
      if (isCode && open === 'SOLUTION' && !rest.includes('NO PROMPT'))
        shown.push(`${margin}${/^(?:\/\/|--|.)/.exec(sign)?.[0] ?? '#'} YOUR CODE HERE`);
    } else if (open) solution.push(...(open === 'HIDDEN TESTS' ? [] : [line]));
    else if (kept === undefined) shown.push(line);
    else {
      solution.push(line.replace(/#[^#]*$/, '').trimEnd());
      if (!isSilent) shown.push(`${kept}...`);
    }
  }
  return { shown: shown.join('\n'), solution: solution.join('\n') };
}

export function divideCells(cells: Cell[]): Divided[] {
  // Otter's raw cells stand round the cells that they are about.
  let region: string | undefined;
  return cells.map((cell) => {
    const { cell_type: type, metadata: { tags = [], nbgrader } = {} } = cell;
    const text = sourceOf(cell);
    const [, , , edge, name = ''] =
      (type === 'raw' && !/END/.test(text.slice(text.search(/\n|$/))) && EDGE.exec(text.trimStart())) || [];
    if (edge)
      region = edge.toUpperCase() === 'BEGIN' && !/QUESTION|PROMPT/i.test(name) ? name.toUpperCase() : undefined;
    if (edge ?? (region && region !== 'SOLUTION')) return { solution: '' };
    const parts = withoutRegions(text, type === 'code');
    if (parts.solution) {
      const isWhole = type === 'code' && !parts.shown.includes('\n');
      return { ...parts, solution: isWhole || type !== 'code' ? parts.solution : withoutEdges(text) };
    }
    const isSolution = region ?? (nbgrader?.solution && !/YOUR (?:CODE|ANSWER) HERE/.test(text));
    if (isSolution || tags.some((tag) => SOLUTION_TAG.test(tag)) || (type === 'code' && opensWithLabel(text)))
      return { shown: '', solution: text.trim().includes('\n') || !opensWithLabel(text) ? text : '' };
    return tags.some((tag) => HIDDEN_TAG.test(tag)) ? { solution: '' } : parts;
  });
}

/** A solution that fills gaps in starter code is kept with that code, without which it makes no sense. */
function withoutEdges(code: string): string {
  return code
    .split(/\r?\n/)
    .filter((line) => !EDGE.test(line))
    .join('\n');
}
