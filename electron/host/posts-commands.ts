import type { postsChannels } from '../../shared/ipc/posts.ts';
import type { watchingChannels } from '../../shared/ipc/watching.ts';
import { writeChart } from '../engine/api/charts.ts';
import { deleteSearch, markRead, restoreSearch, saveSearch } from '../engine/api/watching.ts';
import type { Commands } from './context.ts';

export const postsCommands: Commands<typeof postsChannels & typeof watchingChannels> = {
  'charts.save': async ({ file, ...chart }, { project, readers, svgToPng }) => {
    const text = (await readers.query('charts.text', chart)) as string;
    await writeChart(project, { out: file, format: chart.format, text }, svgToPng);
  },
  'searches.save': (saving, { project }) => saveSearch(project, saving),
  'searches.markRead': ({ searches }, { project }) => markRead(project, searches),
  'searches.delete': ({ name }, { project }) => deleteSearch(project, name),
  'searches.restore': ({ name }, { project }) => restoreSearch(project, name),
};
