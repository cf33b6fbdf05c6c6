import path from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron';

export interface FileQuestion {
  title: string;
  filters: FileFilter[];
}

/** Electron throws where Windows has no Documents folder, as when it lies on a drive that is gone. */
function firstFolder(): string {
  try {
    return app.getPath('documents');
  } catch {
    return app.getPath('home');
  }
}

/** File dialogs, and the paths that came out of them: the only ones that the window may name. */
export class ChosenFiles {
  readonly #window: BrowserWindow;
  readonly #chosen = new Set<string>();
  #folder = firstFolder();

  constructor(window: BrowserWindow) {
    this.#window = window;
  }

  has(file: string): boolean {
    return this.#chosen.has(file);
  }

  async chooseToOpen(question: FileQuestion): Promise<string | null> {
    const options = { ...question, defaultPath: this.#folder };
    const { filePaths } = await dialog.showOpenDialog(this.#window, { ...options, properties: ['openFile'] });
    return this.#remember(filePaths[0]);
  }

  async chooseToSave({ name, ...question }: FileQuestion & { name: string }): Promise<string | null> {
    // The suggested name may hold a forum's title.
    const defaultPath = path.join(this.#folder, name.replace(/[\\/:*?"<>|\p{Cc}]+/gu, ' ').trim());
    const { filePath } = await dialog.showSaveDialog(this.#window, {
      ...question,
      defaultPath,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return this.#remember(filePath);
  }

  /** Only macOS has a dialog that takes files and folders alike. */
  async chooseCopy(isFolder: boolean, title = 'Open a copy of a forum'): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(this.#window, {
      title,
      defaultPath: this.#folder,
      filters: isFolder ? [] : [{ name: 'Web archives', extensions: ['warc', 'gz', 'wacz'] }],
      properties: [isFolder ? 'openDirectory' : 'openFile', 'multiSelections'],
    });
    return this.admit(filePaths);
  }

  admit(files: string[]): string[] {
    return files.flatMap((file) => this.#remember(file) ?? []);
  }

  #remember(file: string | undefined): string | null {
    if (!file) return null;
    this.#chosen.add(file);
    this.#folder = path.dirname(file);
    return file;
  }
}
