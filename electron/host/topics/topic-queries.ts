import type { topicChannels } from '../../../shared/ipc/topics.ts';
import { exportCorpus } from '../../engine/api/export.ts';
import {
  discoveryCounts,
  formRows,
  foundForumRows,
  harvestCurve,
  listSites,
  listTopicLinks,
  listTopicPages,
  loadDiscoverySettings,
  topicCounts,
} from '../../engine/api/topic-finds.ts';
import type { Queries } from '../context.ts';

/** About one for every four pixels of a lane's chart. */
const CURVE_POINTS = 60;

export const topicQueries: Queries<typeof topicChannels> = {
  'topics.summary': ({ topicId }, { project }) => ({
    ...topicCounts(project, topicId),
    harvestCurve: harvestCurve(project, topicId, CURVE_POINTS),
  }),
  'topics.pages': ({ after, ...filter }, { project }) => listTopicPages(project, filter, after),
  'topics.links': ({ topicId, list, after }, { project }) => listTopicLinks(project, topicId, list, after),
  'topics.export': ({ file, ...args }, { project, signal }) =>
    exportCorpus(project, { ...args, out: file }, { signal }),
  'discover.settings': (_args, { project }) => loadDiscoverySettings(project),
  'discover.counts': ({ topicId }, { project }) => discoveryCounts(project, topicId),
  'discover.sites': ({ topicId, after }, { project }) => listSites(project, topicId, after),
  'discover.forms': ({ topicId }, { project }) => [...formRows(project, topicId)],
  'discover.forums': ({ topicId }, { project }) => [...foundForumRows(project, topicId)],
};
