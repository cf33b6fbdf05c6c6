import { Download, Paperclip } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { isPicture, MEGABYTE, type SavedFile } from '../../shared/files.ts';
import { formatBytes } from '../../shared/format.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { toastSaved } from '../app/toast-saved.ts';
import { Button } from '../components/button.tsx';
import { Dialog } from '../components/dialog.tsx';
import { attempt } from '../components/toast-store.ts';

/** A picture crosses to the window whole, and a larger one would stall it. */
const MAX_SHOWN_BYTES = 20 * MEGABYTE;

export const canShow = ({ type, size }: SavedFile): boolean => isPicture(type) && size <= MAX_SHOWN_BYTES;

/** From the project's own bytes. In an `<img>`, not even a drawing's scripts run. */
export function Picture({ file, alt, className }: { file: SavedFile; alt: string; className: string }): ReactNode {
  const { data, problem } = useAnswer('posts.picture', { fileId: file.id });
  return data ? <img src={data} alt={alt} className={className} draggable={false} /> : problem && alt;
}

/** The app never opens a file itself. */
async function saveAs({ id, name }: SavedFile): Promise<void> {
  const file = await call('files.chooseToSave', { title: 'Save the file', name });
  if (!file) return;
  await call('posts.saveFile', { fileId: id, file });
  toastSaved(file, `Saved ${name}.`);
}

/** Shows a picture at full size, and offers to save any other file. Without children, it is the file's name and size. */
export function FileLink({ file, children }: { file: SavedFile; children?: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const open = (event: MouseEvent): void => {
    event.preventDefault();
    if (canShow(file)) setIsOpen(true);
    else void attempt(saveAs(file));
  };
  const save = (
    <Button icon={Download} onPress={() => saveAs(file)}>
      Save as…
    </Button>
  );
  return (
    <>
      <a
        href={file.url}
        title={file.name}
        className={children ? undefined : 'posts-file'}
        draggable={false}
        onClick={open}
      >
        {children ?? (
          <>
            <Paperclip />
            <bdi>{file.name}</bdi> <span className="muted">{formatBytes(file.size)}</span>
          </>
        )}
      </a>
      {isOpen && (
        <Dialog title={file.name} isWide onClose={() => setIsOpen(false)} actions={save}>
          <Picture file={file} alt={file.name} className="posts-full-picture" />
        </Dialog>
      )}
    </>
  );
}
