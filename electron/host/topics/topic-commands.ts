import { hasRules } from '../../../shared/forum.ts';
import { TOPIC_WORK, type topicChannels } from '../../../shared/ipc/topics.ts';
import { DEFAULT_PAGE_LIMIT, type TopicDraft } from '../../../shared/topics.ts';
import { addForum } from '../../engine/api/forums.ts';
import { saveDiscoverySettings } from '../../engine/store/site-lists.ts';
import { listTopics, topicIdNamed } from '../../engine/store/topics.ts';
import { parseTopic, readTopicsFile } from '../../engine/topic/topics-file.ts';
import { parseTypedUrl } from '../../engine/url/url.ts';
import type { Commands, Host, Starter } from '../context.ts';
import { demoSettingsFor, serveIfSample, serveSamples } from './demo-web.ts';
import { jobKeyOf, TopicJobs } from './topic-jobs.ts';

const LEARNED_WORDS = 8;

let topicJobs: TopicJobs | undefined;

function jobsOf(host: Host): TopicJobs {
  topicJobs ??= new TopicJobs(host);
  return topicJobs;
}

/** Each takes the place of the topic of its name, if there is one. */
async function saveAll(host: Host, drafts: TopicDraft[]): Promise<number[]> {
  const ids: number[] = [];
  for (const draft of drafts) ids.push(await jobsOf(host).save(draft, topicIdNamed(host.project, draft.name)));
  return ids;
}

export const topicCommands: Commands<typeof topicChannels> = {
  'topics.list': async (_args, host) => {
    for (const topic of listTopics(host.project)) await serveIfSample(host, topic);
    return jobsOf(host).list();
  },
  'topics.save': ({ topicId, ...typed }, host) => jobsOf(host).save(parseTopic(typed), topicId),
  'topics.import': ({ file }, host) => saveAll(host, readTopicsFile(file)),
  'topics.addSamples': async (_args, host) => saveAll(host, await serveSamples(host)),
  'topics.remove': ({ topicId }, host) => jobsOf(host).remove(topicId),
  'topics.start': ({ work, topicId, maxPages }, host) => jobsOf(host).start(work, topicId, maxPages),
  'topics.pause': ({ work, topicId }, host) => jobsOf(host).pause(work, topicId),
  'topics.mark': async ({ topicId, pageId, mark }, host) => {
    (await jobsOf(host).distiller).mark(topicId, pageId, mark);
    jobsOf(host).announce();
  },
  'topics.learnedWords': async ({ topicId }, host) =>
    (await jobsOf(host).distiller).learnedWords(topicId, LEARNED_WORDS),
  'discover.configure': async ({ searchUrl, ...settings }, host) => {
    saveDiscoverySettings(host.project, {
      ...settings,
      searchUrl: searchUrl?.trim() ? parseTypedUrl(searchUrl) : null,
    });
    for (const { id } of listTopics(host.project)) await jobsOf(host).restartDiscovery(id);
  },
  'discover.crawlForum': async ({ entryUrl }, { project, forums }) => {
    const settings = await demoSettingsFor(entryUrl);
    const forum = addForum(project, entryUrl, { settings });
    if (hasRules(forum)) return forum.id;
    forums.learn(forum.id, true);
    return forum.id;
  },
};

export const resumeTopics: Starter = (host, interruptedJobs) => {
  for (const { id } of listTopics(host.project)) {
    const interrupted = TOPIC_WORK.filter((work) => interruptedJobs.includes(jobKeyOf(work, id)));
    for (const work of interrupted) jobsOf(host).start(work, id, DEFAULT_PAGE_LIMIT);
  }
};
