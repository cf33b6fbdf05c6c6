import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu as AriaMenu, MenuItem as AriaMenuItem, MenuTrigger, Separator } from 'react-aria-components';
import { Popover } from './floating.tsx';
import { attempt } from './toast-store.ts';

export interface MenuProps {
  /** The button that opens it. */
  trigger: ReactNode;
  children: ReactNode;
  align?: 'start' | 'end';
}

export function Menu({ trigger, children, align = 'end' }: MenuProps): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover placement={`bottom ${align}`}>
        <AriaMenu className="options">{children}</AriaMenu>
      </Popover>
    </MenuTrigger>
  );
}

export interface MenuItemProps {
  children: string;
  icon?: LucideIcon;
  isDanger?: boolean;
  isDisabled?: boolean;
  /** A failure of the promise that it returns becomes a toast. */
  onAction(): unknown;
}

export function MenuItem({ children, icon: Icon, isDanger, isDisabled, onAction }: MenuItemProps): ReactNode {
  return (
    <AriaMenuItem
      className="option"
      textValue={children}
      data-danger={isDanger || undefined}
      isDisabled={isDisabled}
      onAction={() => attempt(onAction())}
    >
      {Icon && <Icon />}
      <span className="truncate">{children}</span>
    </AriaMenuItem>
  );
}

export const MenuSeparator = (): ReactNode => <Separator className="options-separator" />;
