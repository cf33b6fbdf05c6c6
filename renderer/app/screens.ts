import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { ScreenId } from './navigation.ts';

export interface SideScreen {
  id: ScreenId;
  label: string;
  icon: LucideIcon;
  Screen: ComponentType;
}

/** Below the forums in the side bar, in this order. */
export const SIDE_SCREENS: SideScreen[] = [];
