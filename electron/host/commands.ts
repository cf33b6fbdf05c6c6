import type { Channels } from '../../shared/ipc/contract.ts';
import { codesCommands } from './codes-commands.ts';
import type { Commands, Starter } from './context.ts';
import { copyCommands } from './forums/copy-commands.ts';
import { crawlCommands } from './forums/crawl-commands.ts';
import { forumCommands, startForums } from './forums/forum-commands.ts';
import { labelsCommands } from './labels-commands.ts';
import { membersCommands } from './members-commands.ts';
import { postsCommands } from './posts-commands.ts';
import { rulesCommands } from './rules-commands.ts';
import { sentimentCommands } from './sentiment-commands.ts';
import { resumeTopics, topicCommands } from './topics/topic-commands.ts';

export const commands: Commands<Channels> = {
  'engine.cancelTask': ({ channel }, host) => host.readers.cancelTasks(channel),
  ...labelsCommands,
  ...forumCommands,
  ...copyCommands,
  ...rulesCommands,
  ...sentimentCommands,
  ...crawlCommands,
  ...postsCommands,
  ...membersCommands,
  ...codesCommands,
  ...topicCommands,
};

export const starters: Starter[] = [startForums, resumeTopics];
