import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';

export interface SideItemProps {
  isCurrent?: boolean;
  onPress(): void;
  children: ReactNode;
}

export const SideItem = ({ isCurrent, onPress, children }: SideItemProps): ReactNode => (
  <AriaButton className="side-item" aria-current={isCurrent ? 'page' : undefined} onPress={onPress}>
    {children}
  </AriaButton>
);
