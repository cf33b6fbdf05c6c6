import { create } from 'zustand';

export type ForumTabId = 'rules' | 'crawl' | 'posts' | 'report';
export type ScreenId = 'search' | 'code' | 'annotate' | 'topics' | 'discover';

/** `url` is a page that the screen should open first, if it has a browser. */
export type Place =
  | { screen: 'add-forums' | 'all-forums' }
  | { screen: 'sign-in'; forumId: number }
  | { screen: 'forum'; forumId: number; tab: ForumTabId; url?: string }
  | { screen: ScreenId; url?: string };

/** Undefined until the project's forums are known. */
export const useNavigation = create<{ place?: Place }>(() => ({}));

export const navigate = (place: Place): void => useNavigation.setState({ place });

export const showForum = (forumId: number, tab: ForumTabId, url?: string): void =>
  navigate({ screen: 'forum', forumId, tab, url });
