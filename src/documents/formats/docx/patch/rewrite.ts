import type { SourceFile, Written } from '../../format.ts';
import type { Edits, PaperFile } from '../../paper/block.ts';
import { zip } from '../../zip.ts';
import { type Atom, objectKey } from '../atoms.ts';
import { applyCrops } from '../crops.ts';
import { sourceOf } from '../markup.ts';
import { addParts, writePart } from '../package.ts';
import type { SourceBlock } from '../read/body.ts';
import type { Context } from '../read/context.ts';
import { cellAtoms } from '../read/tables.ts';
import { newWriter } from '../write/writer.ts';
import { type Draft, finishDraft, revision } from './draft.ts';
import { applyEdits } from './edits.ts';
import { makeStudentEdition } from './student.ts';

function originalsIn(xml: string, sources: SourceBlock[]): Map<string, string> {
  const atoms = sources
    .flatMap(({ flows }) => flows)
    .flatMap((flow): Atom[] =>
      flow.kind === 'paragraph' ? flow.atoms : flow.rows.flatMap((row) => row.cells.flatMap(cellAtoms)),
    );
  const originals = new Map<string, string>();
  for (const { node, element, run, field } of atoms) {
    if (!node) continue;
    const properties = run?.children.find((inner) => typeof inner !== 'string' && inner.local === 'rPr');
    const own = element ? sourceOf(xml, element) : (field?.runs.map((mark) => sourceOf(xml, mark)).join('') ?? '');
    originals.set(
      objectKey(node),
      run && typeof properties !== 'string' ? `<w:r>${sourceOf(xml, properties)}${own}</w:r>` : own,
    );
  }
  return originals;
}

function highestId(xml: string): number {
  let highest = 0;
  for (const [, id] of xml.matchAll(/[ :]id="(\d{1,9})"/g)) highest = Math.max(highest, Number(id));
  return highest;
}

export function rewriteDocx(
  file: SourceFile,
  { document, styles, entries: original, cropped }: Context,
  sources: SourceBlock[],
  edits: Edits,
  { assets, edition, trackChanges }: Parameters<PaperFile['rewrite']>[1],
): Written {
  if (edits.size === 0 && edition === 'guide') return { bytes: file.bytes, problems: [] };
  const writer = { ...newWriter(assets, highestId(document.xml)), originals: originalsIn(document.xml, sources) };
  const draft: Draft = { document, writer, replaced: new Map(), before: new Map(), after: new Map() };
  // A tracked change holds the earlier wording, which students must not have.
  if (trackChanges && edition === 'guide') {
    draft.trackedAt = new Date().toISOString().replace(/\.\d+/, '');
    writer.inserted = (runs) => runs && revision(draft, 'ins', runs);
  }
  applyEdits(draft, sources, edits);
  const entries = new Map(original);
  writePart(entries, document.name, finishDraft(draft));
  addParts(entries, document.name, [...writer.media.values()]);
  if (edition === 'student') {
    applyCrops(entries, cropped);
    writer.problems.push(...makeStudentEdition(entries, styles));
  }
  return { bytes: zip(entries), problems: writer.problems };
}
