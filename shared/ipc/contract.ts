import type { z } from 'zod';
import { type AppEvents, appChannels } from './app.ts';
import { type BrowserEvents, browserChannels } from './browser.ts';
import type { Outcome } from './channel.ts';
import { type CodesEvents, codesChannels } from './codes.ts';
import { copyChannels } from './copies.ts';
import { crawlChannels } from './crawl.ts';
import { type ForumEvents, forumChannels } from './forums.ts';
import { labelsChannels } from './labels.ts';
import { membersChannels } from './members.ts';
import { type PostsEvents, postsChannels } from './posts.ts';
import { reportChannels } from './report.ts';
import { type RulesEvents, rulesChannels } from './rules.ts';
import { type SentimentEvents, sentimentChannels } from './sentiment.ts';
import { type TopicEvents, topicChannels } from './topics.ts';
import { type WatchingEvents, watchingChannels } from './watching.ts';

/** Everything that the window may ask. Both ends take their types from here. */
export const channels = {
  ...appChannels,
  ...browserChannels,
  ...labelsChannels,
  ...postsChannels,
  ...watchingChannels,
  ...membersChannels,
  ...codesChannels,
  ...forumChannels,
  ...copyChannels,
  ...rulesChannels,
  ...crawlChannels,
  ...reportChannels,
  ...sentimentChannels,
  ...topicChannels,
};

/** Everything that the window may be told. */
export type Events = AppEvents &
  BrowserEvents &
  CodesEvents &
  ForumEvents &
  RulesEvents &
  SentimentEvents &
  PostsEvents &
  WatchingEvents &
  TopicEvents;

export type Channels = typeof channels;
export type ChannelName = keyof Channels;
export type ArgsOf<Name extends ChannelName> = z.input<Channels[Name]['args']>;
export type ResultOf<Name extends ChannelName> = Channels[Name]['result'];

export type EventName = keyof Events;
export type StudioEvent = { [Name in EventName]: { name: Name; payload: Events[Name] } }[EventName];

/** Events leave in batches. Of those in one batch with the same name and `key`, only the last is sent. */
export type Emit = <Name extends EventName>(name: Name, payload: Events[Name], key?: string | number) => void;

/** All that the preload script gives the window. */
export interface Bridge {
  call(channel: string, args: unknown): Promise<Outcome>;
  /** The paths of files that the user dropped, which the window may name from then on. */
  admitDropped(files: File[]): Promise<string[]>;
  onEvents(listener: (events: StudioEvent[]) => void): void;
}
