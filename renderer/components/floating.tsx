import './floating.css';
import { type ReactNode, useEffect } from 'react';
import { Popover as AriaPopover, type PopoverProps } from 'react-aria-components';
import { create } from 'zustand';

/** How many dialogs and menus are open. The embedded browser is native and would cover them, so it hides meanwhile. */
export const useFloatingCount = create<number>(() => 0);

/** Put this inside anything that floats over the screen. */
export function HidesBrowser(): null {
  useEffect(() => {
    useFloatingCount.setState((count) => count + 1);
    return () => useFloatingCount.setState((count) => count - 1);
  }, []);
  return null;
}

export function Popover({ children, ...props }: Omit<PopoverProps, 'children'> & { children: ReactNode }): ReactNode {
  return (
    <AriaPopover offset={4} {...props} className="popover">
      <HidesBrowser />
      {children}
    </AriaPopover>
  );
}
