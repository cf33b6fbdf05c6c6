import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { TextField, type TextFieldProps } from '../components/fields.tsx';

/** Longer than the gap between keys, so that a large project is not searched for every letter. */
const PAUSE_MS = 250;

interface TypedFieldProps extends Omit<TextFieldProps, 'value' | 'onChange'> {
  value: string | undefined;
  /** Called at a pause in the typing, and on Enter or leaving. An empty field gives undefined. */
  onSettle(value: string | undefined): void;
}

export function TypedField({ value = '', onSettle, ...props }: TypedFieldProps): ReactNode {
  /** What is typed and not yet passed on. */
  const [draft, setDraft] = useState<string | null>(null);
  const settle = (): void => {
    if (draft !== null && draft !== value) onSettle(draft || undefined);
    setDraft(null);
  };
  const onPause = useEffectEvent(settle);
  useEffect(() => {
    const timer = draft === null ? undefined : setTimeout(() => onPause(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  return <TextField {...props} value={draft ?? value} onChange={setDraft} onEnter={settle} onBlur={settle} />;
}
