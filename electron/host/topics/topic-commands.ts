import { hasRules } from '../../../shared/forum.ts';
import { TOPIC_WORK, type topicChannels } from '../../../shared/ipc/topics.ts';
import { addForum } from '../../engine/api/forums.ts';
import {
  discoverySettingsOf,
  listTopics,
  parseTopic,
  readTopicsFile,
  saveDiscoverySettings,
  savePageLimit,
} from '../../engine/api/topics.ts';
import type { Commands, Starter } from '../context.ts';
import { jobKeyOf } from './topic-jobs.ts';

const LEARNED_WORDS = 8;

export const topicCommands: Commands<typeof topicChannels> = {
  'topics.list': async (_args, { project, topics }) => {
    for (const topic of listTopics(project)) await topics.demoWeb.serveFor(topic);
    return topics.list();
  },
  'topics.save': async ({ topicId, ...typed }, { topics }) => {
    const topic = await topics.api.save(parseTopic(typed), topicId);
    await topics.adopt([topic]);
    return topic.id;
  },
  'topics.import': async ({ file }, { topics }) => topics.adopt(await topics.api.saveAll(readTopicsFile(file))),
  'topics.addDemos': async (_args, { topics }) => topics.adopt(await topics.api.saveAll(await topics.demoWeb.topics())),
  'topics.remove': ({ topicId }, { topics }) => topics.remove(topicId),
  'topics.start': ({ work, topicId, maxPages }, { project, topics }) => {
    savePageLimit(project, topicId, work, maxPages);
    topics.start(work, topicId, maxPages);
  },
  'topics.pause': ({ work, topicId }, { topics }) => topics.pause(work, topicId),
  'topics.mark': async ({ topicId, pageId, mark }, { topics }) => {
    (await topics.api.distiller).mark(topicId, pageId, mark);
    topics.announce();
  },
  'topics.learnedWords': async ({ topicId }, { topics }) =>
    (await topics.api.distiller).learnedWords(topicId, LEARNED_WORDS),
  'discover.configure': async (typed, { project, topics }) => {
    saveDiscoverySettings(project, discoverySettingsOf({ ...typed, searchUrl: typed.searchUrl?.trim() || null }));
    for (const { id } of listTopics(project)) await topics.restartDiscovery(id);
  },
  'discover.crawlForum': async ({ entryUrl }, { project, forums, topics }) => {
    const settings = await topics.demoWeb.settingsFor(entryUrl);
    const forum = addForum(project, entryUrl, { settings });
    if (!hasRules(forum)) forums.learn(forum.id, true);
    return forum.id;
  },
};

export const resumeTopics: Starter = (host, interruptedJobs) => {
  for (const { id } of listTopics(host.project)) {
    const interrupted = TOPIC_WORK.filter((work) => interruptedJobs.includes(jobKeyOf(work, id)));
    for (const work of interrupted) host.topics.start(work, id, host.topics.statusOf(work, id).maxPages);
  }
};
