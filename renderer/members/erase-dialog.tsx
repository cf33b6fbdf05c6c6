import { Eraser } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { erasureWarnings, removedLines } from '../../shared/erasure.ts';
import type { Member } from '../../shared/members.ts';
import { call } from '../app/bridge.ts';
import { useAnswer } from '../app/hooks.ts';
import { Button } from '../components/button.tsx';
import { Checkbox } from '../components/choices.tsx';
import { Dialog } from '../components/dialog.tsx';
import { Loading, Notice } from '../components/states.tsx';
import { toast } from '../components/toast-store.ts';

interface EraseDialogProps {
  member: Member;
  onErased(): void;
  onClose(): void;
}

/** Nothing can be erased before its preview has been shown. */
export function EraseDialog({ member, onErased, onClose }: EraseDialogProps): ReactNode {
  const [everywhere, setEverywhere] = useState(false);
  const [isErasing, setErasing] = useState(false);
  const whom = { forum: member.forumId, name: member.name, everywhere };
  const { data: preview, problem, isLoading } = useAnswer('members.previewErasure', whom);
  const erase = async (): Promise<void> => {
    setErasing(true);
    await call('members.erase', whom).finally(() => setErasing(false));
    toast('The member has been erased, and stays out of later updates.');
    onErased();
  };
  const actions = (
    <>
      <Button isDisabled={isErasing} onPress={onClose}>
        Cancel
      </Button>
      <Button variant="danger" icon={Eraser} isDisabled={!preview || isLoading} onPress={erase}>
        Erase
      </Button>
    </>
  );
  return (
    <Dialog title={`Erase ${member.name}?`} onClose={() => isErasing || onClose()} actions={actions}>
      {problem && <Notice tone="problem">{problem}</Notice>}
      {!problem && !preview && <Loading />}
      {preview && (
        <>
          <p>This cannot be undone. It removes from {preview.forum}, and keeps out of later updates:</p>
          <ul className="member-removed">
            {removedLines(preview).map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          <Notice tone="warning">{erasureWarnings(preview).join(' ')}</Notice>
          {(preview.isAlsoWord || everywhere) && (
            <Checkbox isSelected={everywhere} onChange={setEverywhere} isDisabled={isErasing}>
              Take the word out of all running text as well
            </Checkbox>
          )}
        </>
      )}
    </Dialog>
  );
}
