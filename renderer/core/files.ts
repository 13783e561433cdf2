import { MAX_FILE_MB, type DesktopBridge } from '../../src/api/desktop.ts';

declare global {
  interface Window {
    thistle?: DesktopBridge;
  }
}

export interface EncodedFile {
  name: string;
  base64: string;
}

export async function encode(file: File): Promise<EncodedFile> {
  if (file.size > MAX_FILE_MB * 2 ** 20) {
    throw new Error(`${file.name} is larger than ${MAX_FILE_MB} MB. Split it, or make its pictures smaller.`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`${file.name} could not be read. If it is a folder, choose the file inside it.`);
  });
  return { name: file.name, base64: new Uint8Array(bytes).toBase64() };
}

/** Asks for an exam, or for a file with one of the extensions. Null when the convener cancels. */
export async function chooseFile(extensions?: string[]): Promise<File | null> {
  if (window.thistle) {
    const chosen = await window.thistle.openFile(extensions);
    return chosen && new File([new Uint8Array(chosen.bytes)], chosen.name);
  }
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', accept: extensions?.join(',') ?? '' });
    input.addEventListener('change', () => resolve(input.files?.[0] ?? null));
    input.addEventListener('cancel', () => resolve(null));
    input.click();
  });
}

/** Gives the name that it was saved under, or null when the convener cancels. */
export async function saveFile(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<string | null> {
  if (window.thistle) return window.thistle.saveFile(name, bytes);
  const href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}
