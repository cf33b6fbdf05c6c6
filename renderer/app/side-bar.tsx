import { ChevronsUpDown, FilePlus2, FolderOpen, History, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import type { AppState } from '../../shared/ipc/app.ts';
import { Menu, MenuItem, MenuSeparator } from '../components/menu.tsx';
import { ForumList } from '../forums/forum-list.tsx';
import { UnreadTotal } from '../posts/unread.tsx';
import { call } from './bridge.ts';
import { Logo } from './logo.tsx';
import { navigate, useNavigation } from './navigation.ts';
import { SIDE_SCREENS } from './screens.ts';
import { SideItem } from './side-item.tsx';

function ProjectMenu({ app }: { app: AppState }): ReactNode {
  const trigger = (
    <AriaButton className="side-item project-button" aria-label={`Project: ${app.projectName}`}>
      <Logo size={20} />
      <strong className="truncate">{app.projectName}</strong>
      <ChevronsUpDown />
    </AriaButton>
  );
  return (
    <Menu trigger={trigger} align="start">
      <MenuItem icon={FilePlus2} onAction={() => call('project.new', {})}>
        New project…
      </MenuItem>
      <MenuItem icon={FolderOpen} onAction={() => call('project.open', {})}>
        Open project…
      </MenuItem>
      {app.recentProjects.length > 0 && <MenuSeparator />}
      {app.recentProjects.map((file) => (
        <MenuItem key={file} icon={History} onAction={() => call('project.open', { file })}>
          {file.split(/[\\/]/).at(-1) ?? file}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function SideBar({ app, onSettings }: { app: AppState; onSettings(): void }): ReactNode {
  const shown = useNavigation((state) => state.place?.screen);
  return (
    <nav className="side-bar" aria-label="Project">
      <ProjectMenu app={app} />
      <ForumList />
      <div className="side-screens">
        {SIDE_SCREENS.map(({ id, label, icon: Icon }) => (
          <SideItem key={id} isCurrent={shown === id} onPress={() => navigate({ screen: id })}>
            <Icon /> <span className="grow">{label}</span>
            {id === 'search' && <UnreadTotal />}
          </SideItem>
        ))}
      </div>
      <SideItem onPress={onSettings}>
        <Settings /> Settings
      </SideItem>
    </nav>
  );
}
