/**
 * Choosing or dropping course material. A folder's files are named by their path, since each week's may have the same
 * names.
 */
import { MATERIAL_EXTENSIONS } from '../../../src/documents/formats/material-files.ts';

export interface Gathered {
  files: File[];
  /** How many of a folder's files are of a kind that holds no notes. */
  passedOver: number;
}

/** Hidden files, and those that Office keeps beside an open document. */
const HOUSEKEEPING = /(^|\/)(\.|~\$)/;

function named(file: File, path: string): File {
  return new File([file], path);
}

/** A file that was picked by itself is always kept, so that the convener hears why it cannot be read. */
function sift(all: File[]): Gathered {
  const visible = all.filter(({ name }) => !HOUSEKEEPING.test(name));
  const files = visible.filter(
    ({ name }) => !name.includes('/') || MATERIAL_EXTENSIONS.some((end) => name.toLowerCase().endsWith(end)),
  );
  return { files, passedOver: visible.length - files.length };
}

/** Null when the convener cancels. */
export function chooseMaterial(what: 'files' | 'folder'): Promise<Gathered | null> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), {
      type: 'file',
      multiple: true,
      webkitdirectory: what === 'folder',
      accept: what === 'files' ? MATERIAL_EXTENSIONS.join(',') : '',
    });
    input.addEventListener('change', () =>
      resolve(sift([...(input.files ?? [])].map((file) => named(file, file.webkitRelativePath || file.name)))),
    );
    input.addEventListener('cancel', () => resolve(null));
    input.click();
  });
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [named(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** Call it during the drop, after which the browser empties the transfer. */
export async function droppedMaterial({ items }: DataTransfer): Promise<Gathered> {
  const found = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return sift((await Promise.all(found)).flat());
}
