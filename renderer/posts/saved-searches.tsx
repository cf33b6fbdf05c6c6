import { CheckCheck, Ellipsis, FileText, Rss, Undo2, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { countOf } from '../../shared/format.ts';
import type { DigestFormat } from '../../shared/watching.ts';
import { call } from '../app/bridge.ts';
import { IconButton } from '../components/button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../components/menu.tsx';
import { attempt, toast } from '../components/toast-store.ts';
import { type PostsView, showSearch } from './posts-store.ts';
import { SaveSearch } from './save-search.tsx';
import { UnreadCount } from './unread.tsx';
import { deleteSearch, isShown, loadWatched, markRead, restoreSearch, useWatched } from './watching.ts';

const DIGEST_FILES = {
  markdown: { name: 'Markdown', extensions: ['md'] },
  atom: { name: 'Atom feed', extensions: ['atom'] },
};

async function saveDigest(format: DigestFormat): Promise<void> {
  const filter = DIGEST_FILES[format];
  const question = { title: 'Save what is new', name: `What is new.${filter.extensions[0]}`, filters: [filter] };
  const file = await call('files.chooseToSave', question);
  if (!file) return;
  const written = await call('searches.digest', { file, format });
  const count = written.reduce((sum, { unread }) => sum + unread, 0);
  toast(`Saved a digest of ${countOf(count, 'new post')}.`, {
    action: { label: 'Mark them as read', run: () => markRead(written) },
  });
}

function SavedMenu(): ReactNode {
  const { searches, deleted } = useWatched();
  const isAllRead = searches.every(({ unread }) => unread === 0);
  return (
    <Menu trigger={<IconButton icon={Ellipsis} size="small" label="More for saved searches" />} align="start">
      <MenuItem icon={CheckCheck} isDisabled={isAllRead} onAction={() => markRead(searches)}>
        Mark all as read
      </MenuItem>
      <MenuItem icon={FileText} isDisabled={isAllRead} onAction={() => saveDigest('markdown')}>
        Save what is new as Markdown…
      </MenuItem>
      <MenuItem icon={Rss} isDisabled={isAllRead} onAction={() => saveDigest('atom')}>
        Save what is new as a feed…
      </MenuItem>
      {deleted.length > 0 && <MenuSeparator />}
      {deleted.map((name) => (
        <MenuItem key={name} icon={Undo2} onAction={() => restoreSearch(name)}>
          {`Restore “${name}”`}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function SavedSearches({ view }: { view: PostsView }): ReactNode {
  const { searches, deleted } = useWatched();
  useEffect(() => void attempt(loadWatched()), []);
  return (
    <>
      <div className="posts-heading posts-saved-heading row">
        <h2 className="grow truncate">Saved searches</h2>
        {searches.length + deleted.length > 0 && <SavedMenu />}
        <SaveSearch view={view} />
      </div>
      {searches.map((saved) => (
        <div key={saved.name} className="posts-saved row">
          <AriaButton
            className="posts-place row"
            aria-current={(!view.members && isShown(saved, view.search)) || undefined}
            onPress={() => showSearch({ search: saved.search, compared: saved.compared }, view.ownForumId)}
          >
            <span className="grow truncate" title={`${saved.name}\n${saved.problem ?? saved.description}`}>
              {saved.name}
            </span>
            <UnreadCount count={saved.unread} />
          </AriaButton>
          <IconButton
            icon={X}
            size="small"
            label={`Delete the saved search ${saved.name}`}
            onPress={() => deleteSearch(saved.name)}
          />
        </div>
      ))}
    </>
  );
}
