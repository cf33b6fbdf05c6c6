import type { topicChannels } from '../../../shared/ipc/topics.ts';
import { exportCorpus } from '../../engine/api/export.ts';
import * as finds from '../../engine/api/topic-finds.ts';
import type { Queries } from '../context.ts';

/** About one for every four pixels of a lane's chart. */
const CURVE_POINTS = 60;

export const topicQueries: Queries<typeof topicChannels> = {
  'topics.summary': ({ topicId }, { project }) => ({
    ...finds.topicCounts(project, topicId),
    harvestCurve: finds.harvestCurve(project, topicId, CURVE_POINTS),
  }),
  'topics.pages': ({ after, ...filter }, { project }) => finds.listTopicPages(project, filter, after),
  'topics.links': ({ topicId, list, after }, { project }) => finds.listTopicLinks(project, topicId, list, after),
  'topics.export': ({ file, ...args }, { project, signal }) =>
    exportCorpus(project, { ...args, out: file }, { signal }),
  'discover.settings': (_args, { project }) => finds.loadDiscoverySettings(project),
  'discover.counts': ({ topicId }, { project }) => finds.discoveryCounts(project, topicId),
  'discover.sites': ({ topicId, after }, { project }) => finds.listSites(project, topicId, after),
  'discover.forms': ({ topicId }, { project }) => [...finds.formRows(project, topicId)],
  'discover.forums': ({ topicId }, { project }) => [...finds.foundForumRows(project, topicId)],
};
