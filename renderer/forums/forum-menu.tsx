import {
  Archive,
  Ellipsis,
  ExternalLink,
  Globe,
  History,
  KeyRound,
  LogOut,
  RefreshCcwDot,
  Settings2,
  Sparkles,
  Trash2,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf } from '../../shared/format.ts';
import type { ForumStatus } from '../../shared/ipc/forums.ts';
import { call } from '../app/bridge.ts';
import { navigate } from '../app/navigation.ts';
import { IconButton } from '../components/button.tsx';
import { ConfirmDialog } from '../components/dialog.tsx';
import { Menu, MenuItem, MenuSeparator } from '../components/menu.tsx';
import { toast } from '../components/toast-store.ts';
import { chooseCopy, WaybackDialog } from './copies.tsx';
import { ForumSettingsDialog } from './forum-settings.tsx';
import { homeOf, hostOf } from './standing.tsx';

async function signOut(forum: ForumStatus): Promise<void> {
  await call('forums.configure', { forumId: forum.id, change: { signedIn: false } });
  await call('browser.forgetSite', { url: homeOf(forum) });
  toast(`Signed out of ${hostOf(forum)}.`);
}

export function ForumMenu({ forum }: { forum: ForumStatus }): ReactNode {
  const [dialog, setDialog] = useState<'settings' | 'wayback' | 'remove' | null>(null);
  const close = (): void => setDialog(null);
  const forumId = forum.id;
  const isBusy = forum.activity !== null;
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More for this forum" />}>
        <MenuItem icon={Settings2} onAction={() => setDialog('settings')}>
          Forum settings…
        </MenuItem>
        {forum.settings.signedIn ? (
          <MenuItem icon={LogOut} onAction={() => signOut(forum)}>
            Sign out of the site
          </MenuItem>
        ) : (
          <MenuItem icon={KeyRound} onAction={() => navigate({ screen: 'sign-in', forumId })}>
            Sign in to the site…
          </MenuItem>
        )}
        <MenuItem icon={ExternalLink} onAction={() => call('app.openInSystemBrowser', { url: homeOf(forum) })}>
          Open in your browser
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Sparkles} isDisabled={isBusy} onAction={() => call('forums.learn', { forumId })}>
          Learn the rules again
        </MenuItem>
        <MenuItem
          icon={RefreshCcwDot}
          isDisabled={isBusy || !forum.finishedAt}
          onAction={() => call('forums.update', { forumId, isFull: true })}
        >
          Full update, for edits and deletions
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={Archive} isDisabled={isBusy} onAction={() => chooseCopy(false)}>
          Read WARC or WACZ files…
        </MenuItem>
        <MenuItem icon={History} isDisabled={isBusy} onAction={() => setDialog('wayback')}>
          Read the Wayback Machine…
        </MenuItem>
        {forum.settings.isClosed && (
          <MenuItem icon={Globe} isDisabled={isBusy} onAction={() => call('forums.reopen', { forumId })}>
            Crawl the live site
          </MenuItem>
        )}
        <MenuSeparator />
        <MenuItem icon={Trash2} isDanger onAction={() => setDialog('remove')}>
          Remove from the project…
        </MenuItem>
      </Menu>
      {dialog === 'settings' && <ForumSettingsDialog forum={forum} onClose={close} />}
      {dialog === 'wayback' && <WaybackDialog forum={forum} onClose={close} />}
      {dialog === 'remove' && (
        <ConfirmDialog
          title={`Remove ${forum.name}?`}
          confirmLabel="Remove"
          isDanger
          onClose={close}
          onConfirm={() => call('forums.remove', { forumId })}
        >
          <p>
            This erases its rules, its stored pages and files, and {countOf(forum.counts.posts, 'post')} from the
            project. It cannot be undone.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}
