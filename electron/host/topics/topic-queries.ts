import type { topicChannels } from '../../../shared/ipc/topics.ts';
import { discoveryCounts, listSites, loadDiscoverySettings } from '../../engine/store/site-lists.ts';
import { harvestCurve, listTopicLinks, listTopicPages, topicCounts } from '../../engine/store/topic-lists.ts';
import { formRows, foundForumRows } from '../../engine/store/topic-rows.ts';
import { parseQuery } from '../../engine/text/query.ts';
import type { Queries } from '../context.ts';

/** About one for every four pixels of a lane's chart. */
const CURVE_POINTS = 60;

export const topicQueries: Queries<typeof topicChannels> = {
  'topics.summary': ({ topicId }, { project }) => ({
    ...topicCounts(project, topicId),
    harvestCurve: harvestCurve(project, topicId, CURVE_POINTS),
  }),
  'topics.pages': ({ after, query, ...filter }, { project }) =>
    listTopicPages(project, { ...filter, query: parseQuery(query) }, after),
  'topics.links': ({ topicId, list, after }, { project }) => listTopicLinks(project, topicId, list, after),
  'topics.export': async ({ file, ...request }, { project, signal }) => {
    const { exportCorpus } = await import('../../engine/corpus/export/export.ts');
    return exportCorpus(project, { ...request, out: file, signal });
  },
  'discover.settings': (_args, { project }) => loadDiscoverySettings(project),
  'discover.counts': ({ topicId }, { project }) => discoveryCounts(project, topicId),
  'discover.sites': ({ topicId, after }, { project }) => listSites(project, topicId, after),
  'discover.forms': ({ topicId }, { project }) => [...formRows(project, topicId)],
  'discover.forums': ({ topicId }, { project }) => [...foundForumRows(project, topicId)],
};
