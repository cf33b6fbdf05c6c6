import * as z from 'zod';

/** What a user decides after looking at the doubtful names. */
export const reviewOptions = {
  /** Names to replace wherever they stand, and names to leave in running text. */
  hideNames: z.array(z.string()).optional(),
  keepNames: z.array(z.string()).optional(),
  /** Leaves out the addresses of posts and threads, which lead straight to the real names. */
  dropPermalinks: z.boolean().optional(),
};
export type Review = z.infer<z.ZodObject<typeof reviewOptions>>;

/** A member's name that may also be an ordinary word. */
export interface DoubtfulName {
  name: string;
  /** How many posts hold it. */
  posts: number;
  /** Whether it is replaced everywhere in running text. */
  isReplaced: boolean;
  /** One use, with the words around it. */
  example: string;
}
