import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';

export interface SideItemProps {
  /** For screen readers, where the text alone says too little. */
  label?: string;
  isCurrent?: boolean;
  onPress(): void;
  children: ReactNode;
}

export const SideItem = ({ label, isCurrent, onPress, children }: SideItemProps): ReactNode => (
  <AriaButton className="side-item" aria-label={label} aria-current={isCurrent ? 'page' : undefined} onPress={onPress}>
    {children}
  </AriaButton>
);
