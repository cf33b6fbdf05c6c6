import type { Hue } from '../../shared/overlay.ts';
import type { PageType } from '../../shared/page.ts';

export const TYPES: Record<PageType, { name: string; hint: string; hue: Hue; key: string }> = {
  entry: { name: 'Entry', hint: 'The forum’s home', hue: 'violet', key: '1' },
  index: { name: 'Index', hint: 'Lists boards or threads', hue: 'blue', key: '2' },
  thread: { name: 'Thread', hint: 'The posts of a discussion', hue: 'green', key: '3' },
  other: { name: 'Other', hint: 'Profile, login, print view…', hue: 'gray', key: '4' },
};
