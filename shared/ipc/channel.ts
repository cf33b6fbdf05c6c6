import * as z from 'zod';

/**
 * Who answers a channel:
 * - `main`: the main process, for windows, dialogs and the embedded browser;
 * - `command`: the engine's one writing thread;
 * - `query`: a pooled worker with a read-only connection;
 * - `task`: a read-only worker of its own, for long work that can be cancelled, such as an export.
 */
export type Answerer = 'main' | 'command' | 'query' | 'task';

export interface Channel<By extends Answerer = Answerer, Args extends z.ZodType = z.ZodType, Result = unknown> {
  answerer: By;
  args: Args;
  /** Only its type exists. Results come from our own code, so they are not checked again. */
  result: Result;
}

export const returns = <Result = void>(): Result => undefined as Result;

const channelOf =
  <By extends Answerer>(answerer: By) =>
  <Args extends z.ZodType, Result>(args: Args, result: Result): Channel<By, Args, Result> => ({
    answerer,
    args,
    result,
  });

export const inMain = channelOf('main');
export const command = channelOf('command');
export const query = channelOf('query');
export const task = channelOf('task');

/** One function for each of the channels that `By` answers. */
export type Handlers<Channels extends Record<string, Channel>, By extends Answerer, Context> = {
  [Name in keyof Channels as Channels[Name]['answerer'] extends By ? Name : never]: (
    args: z.output<Channels[Name]['args']>,
    context: Context,
  ) => Channels[Name]['result'] | Promise<Channels[Name]['result']>;
};

export const noArgs = z.object({});
export const rowId = z.number().int().positive();
export const webUrl = z.url({ protocol: /^https?$/ });

/** One page of a list that is paged by key. `next` is null on the last. */
export interface KeyedPage<Row, Cursor> {
  rows: Row[];
  next: Cursor | null;
}

/** A thrown error loses its message's plain form between processes, so failures travel as values. */
export type Outcome<Value = unknown> = { value: Value } | { problem: string };
