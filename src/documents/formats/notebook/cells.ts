import { z } from 'zod';
import { UserError } from '../../../platform/errors.ts';
import { decodeText } from '../encoding.ts';
import type { SourceFile } from '../format.ts';

const lines = z.union([z.string(), z.array(z.string())]);
const cellSchema = z.looseObject({
  cell_type: z.string(),
  source: lines,
  metadata: z
    .looseObject({
      tags: z.array(z.string()).optional(),
      nbgrader: z
        .looseObject({ solution: z.boolean().optional(), points: z.union([z.number(), z.string()]).nullish() })
        .optional(),
    })
    .optional(),
  attachments: z.record(z.string(), z.record(z.string(), lines)).nullish(),
  outputs: z.array(z.unknown()).optional(),
});
const notebookSchema = z.looseObject({
  cells: z.array(cellSchema),
  metadata: z.looseObject({ language_info: z.looseObject({ name: z.string().optional() }).optional() }).optional(),
});

export type Cell = z.infer<typeof cellSchema>;
export type Notebook = z.infer<typeof notebookSchema>;

export function parseNotebook({ name, bytes }: SourceFile): Notebook {
  let value: unknown;
  try {
    value = JSON.parse(decodeText(bytes));
  } catch {
    throw new UserError(`${name} is damaged or incomplete. Open it in Jupyter and save it again.`);
  }
  const fault = notebookSchema.safeParse(value).error?.issues[0];
  // Keep the parsed JSON, and not the validator's copy, which reorders the properties.
  if (!fault) return value as Notebook;
  const place =
    typeof fault.path[1] === 'number'
      ? `cell ${fault.path[1] + 1} is not as Jupyter writes it`
      : 'it has no list of cells';
  throw new UserError(`${name} cannot be read: ${place}. Open it in a current Jupyter and save it again.`);
}

export function sourceOf({ source }: Cell): string {
  return [source].flat().join('');
}

export function withSource(cell: Cell, text: string): Cell {
  if (text === sourceOf(cell)) return cell;
  return { ...cell, source: typeof cell.source === 'string' ? text : text.split(/(?<=\n)/).filter(Boolean) };
}

/** As JSON that is laid out like `model`. A cell gets an id where the notebook's version asks for one. */
export function notebookBytes(notebook: Notebook, model = '{\n "'): Uint8Array {
  const ids = new Set(notebook.cells.map(({ id }) => id));
  let count = 0;
  const cells = notebook.cells.map((cell) => {
    if (cell.id !== undefined || !(Number(notebook.nbformat_minor) >= 5)) return cell;
    while (ids.has(`cell-${++count}`));
    return { ...cell, id: `cell-${count}` };
  });
  const [, ending = '\n', indent = ''] = /^\s*\{(\r?\n)([ \t]*)/.exec(model) ?? [];
  return Buffer.from(`${JSON.stringify({ ...notebook, cells }, null, indent)}\n`.replaceAll('\n', ending));
}
