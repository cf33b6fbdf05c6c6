import './floating.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from './button.tsx';
import { ToneIcon } from './states.tsx';
import { dismissToast, useToasts } from './toast-store.ts';

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <section className="toasts" aria-label="Notifications" aria-live="polite" data-react-aria-top-layer>
      {toasts.map(({ id, text, tone = 'success', action }) => (
        <div key={id} className="toast" role={tone === 'problem' ? 'alert' : undefined}>
          <ToneIcon tone={tone} />
          <div className="grow">
            <p>{text}</p>
            {action && (
              <Button
                variant="link"
                onPress={() => {
                  dismissToast(id);
                  return action.run();
                }}
              >
                {action.label}
              </Button>
            )}
          </div>
          <IconButton icon={X} label="Dismiss" size="small" onPress={() => dismissToast(id)} />
        </div>
      ))}
    </section>
  );
}
