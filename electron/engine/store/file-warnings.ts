let tell = (text: string): void => process.emitWarning(text, 'FocusWarning');

/** Says what is wrong with a project file that opens all the same. */
export const warnOfFile = (text: string): void => tell(text);

/** Lets a front say these things in its own way. */
export function onFileWarning(listener: (text: string) => void): void {
  tell = listener;
}
