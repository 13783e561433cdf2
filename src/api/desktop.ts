/** The largest file that the app will take in. */
export const MAX_FILE_MB = 100;

export type MenuCommand = 'new-exam' | 'open' | 'open-sample' | 'export' | 'settings' | 'exams' | 'shortcuts' | 'undo';

/** What the window's preload script adds as `window.thistle`. In a browser there is none. */
export interface DesktopBridge {
  /** Asks where to save. Resolves with the name chosen, or null when cancelled; rejects rather than replace a source. */
  saveFile(name: string, bytes: Uint8Array): Promise<string | null>;
  /** Asks for an exam, or for a file with one of the extensions, such as `.csv`. */
  openFile(extensions?: string[]): Promise<{ name: string; bytes: Uint8Array } | null>;
  /** Asks for a GGUF file, and gives its path. */
  chooseModelFile(): Promise<string | null>;
  setTheme(theme: 'system' | 'light' | 'dark'): void;
  /** Returns a function that unsubscribes. */
  onMenu(listener: (command: MenuCommand) => void): () => void;
}
