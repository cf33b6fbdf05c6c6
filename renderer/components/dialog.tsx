import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button, type ButtonProps, IconButton } from './button.tsx';
import { HidesBrowser } from './floating.tsx';

export interface DialogProps {
  title: string;
  onClose(): void;
  children: ReactNode;
  /** The buttons at its foot. */
  actions?: ReactNode;
  isWide?: boolean;
}

/** When the focused button goes or is disabled, the browser gives the keys to the page, where Escape closes nothing. */
function keepFocus(dialog: HTMLElement): () => void {
  const changes = new MutationObserver(() => {
    if (document.activeElement?.matches('body, :disabled')) dialog.focus();
  });
  changes.observe(dialog, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  return () => changes.disconnect();
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children, actions, isWide }: DialogProps): ReactNode {
  return (
    <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={onClose}>
      <HidesBrowser />
      <Modal>
        <AriaDialog ref={keepFocus} className="dialog" data-wide={isWide || undefined}>
          <div className="dialog-head row">
            <Heading slot="title" className="grow truncate">
              {title}
            </Heading>
            <IconButton icon={X} label="Close" onPress={onClose} />
          </div>
          <div className="dialog-body stack scroll">{children}</div>
          {actions && <div className="dialog-actions row">{actions}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

export interface ConfirmProps extends Pick<DialogProps, 'title' | 'onClose' | 'children'> {
  confirmLabel: string;
  isDanger?: boolean;
  /** The dialog closes once this has succeeded. */
  onConfirm(): unknown;
}

export function ConfirmDialog({ confirmLabel, isDanger, onConfirm, ...dialog }: ConfirmProps): ReactNode {
  const confirm = async (): Promise<void> => {
    await onConfirm();
    dialog.onClose();
  };
  const actions = (
    <>
      <Button onPress={dialog.onClose}>Cancel</Button>
      <Button variant={isDanger ? 'danger' : 'primary'} onPress={confirm}>
        {confirmLabel}
      </Button>
    </>
  );
  return <Dialog {...dialog} actions={actions} />;
}

/** A button that asks before it acts. Its children are the question. */
export function ConfirmButton({
  button,
  ...question
}: Omit<ConfirmProps, 'onClose'> & { button: ButtonProps }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button {...button} onPress={() => setAsking(true)} />
      {isAsking && <ConfirmDialog {...question} onClose={() => setAsking(false)} />}
    </>
  );
}
