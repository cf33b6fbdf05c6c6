import { ASTRONOMY } from './content/subjects/astronomy.ts';
import { BAKING } from './content/subjects/baking.ts';
import { COFFEE } from './content/subjects/coffee.ts';
import { CYCLING } from './content/subjects/cycling.ts';
import { GARDENING } from './content/subjects/gardening.ts';
import type { Subject } from './content/types.ts';
import { CARDS } from './markup/cards.ts';
import { LISTS } from './markup/lists.ts';
import { PLAIN } from './markup/plain.ts';
import { QUESTIONS } from './markup/questions.ts';
import { TABLES } from './markup/tables.ts';
import type { Markup } from './markup/views.ts';
import type { Scheme } from './urls.ts';

export const DEMO_KINDS = ['tables', 'slugs', 'offsets', 'questions', 'next-only'] as const;
export type DemoKind = (typeof DEMO_KINDS)[number];

export interface Design {
  description: string;
  subject: Subject;
  markup: Markup;
  scheme: Scheme;
}

export const DESIGNS: Record<DemoKind, Design> = {
  tables: {
    description: 'tables, with ids in the query',
    subject: GARDENING,
    markup: TABLES,
    scheme: {
      threadsPerPage: 12,
      postsPerPage: 10,
      permalinksRedirect: false,
      templates: {
        home: '/',
        entry: '/forum/index.php',
        board: '/forum/board.php?b={id}',
        boardPage: '/forum/board.php?b={id}&page={page}',
        sortedBoard: '/forum/board.php?b={id}&sort=oldest',
        thread: '/forum/thread.php?t={id}',
        threadPage: '/forum/thread.php?t={id}&page={page}',
        permalink: '/forum/thread.php?p={id}',
        print: '/forum/print.php?t={id}',
        reply: '/forum/reply.php?t={id}',
        profile: '/forum/member.php?u={id}',
        members: '/forum/members.php',
        calendar: '/forum/calendar.php?month={id}',
        login: '/forum/login.php',
        register: '/forum/register.php',
        search: '/forum/search.php',
        help: '/forum/help.php',
      },
    },
  },
  slugs: {
    description: 'div lists, with slugs in the path',
    subject: COFFEE,
    markup: CARDS,
    scheme: {
      threadsPerPage: 12,
      postsPerPage: 10,
      permalinksRedirect: true,
      templates: {
        home: '/',
        entry: '/community/',
        board: '/community/boards/{slug}.{id}/',
        boardPage: '/community/boards/{slug}.{id}/page-{page}',
        sortedBoard: '/community/boards/{slug}.{id}/?order=oldest',
        thread: '/community/threads/{slug}.{id}/',
        threadPage: '/community/threads/{slug}.{id}/page-{page}',
        permalink: '/community/posts/{id}/',
        print: '/community/threads/{slug}.{id}/print',
        reply: '/community/threads/{slug}.{id}/reply',
        profile: '/community/members/{slug}.{id}/',
        members: '/community/members/',
        calendar: '/community/events/{id}/',
        login: '/community/login/',
        register: '/community/register/',
        search: '/community/search/',
        help: '/community/help/',
      },
    },
  },
  offsets: {
    description: 'paging by offset, with session ids',
    subject: CYCLING,
    markup: LISTS,
    scheme: {
      threadsPerPage: 10,
      postsPerPage: 15,
      sessionParameter: 'sid',
      permalinksRedirect: false,
      templates: {
        home: '/',
        entry: '/talk/index.php',
        board: '/talk/index.php?board={id}',
        boardPage: '/talk/index.php?board={id}&start={offset}',
        sortedBoard: '/talk/index.php?board={id}&dir=asc',
        thread: '/talk/index.php?topic={id}',
        threadPage: '/talk/index.php?topic={id}&start={offset}',
        permalink: '/talk/index.php?msg={id}',
        print: '/talk/index.php?topic={id}&view=print',
        reply: '/talk/post.php?topic={id}',
        profile: '/talk/index.php?action=profile&u={id}',
        members: '/talk/index.php?action=members',
        calendar: '/talk/index.php?action=calendar&m={id}',
        login: '/talk/index.php?action=login',
        register: '/talk/index.php?action=register',
        search: '/talk/index.php?action=search',
        help: '/talk/index.php?action=help',
      },
    },
  },
  questions: {
    description: 'questions and answers',
    subject: ASTRONOMY,
    markup: QUESTIONS,
    scheme: {
      threadsPerPage: 12,
      postsPerPage: 10,
      permalinksRedirect: true,
      templates: {
        home: '/',
        entry: '/ask',
        board: '/ask/category/{id}/{slug}',
        boardPage: '/ask/category/{id}/{slug}?page={page}',
        sortedBoard: '/ask/category/{id}/{slug}?tab=oldest',
        thread: '/ask/questions/{id}/{slug}',
        threadPage: '/ask/questions/{id}/{slug}?page={page}',
        permalink: '/ask/a/{id}',
        print: '/ask/print/{id}',
        reply: '/ask/answer/{id}',
        profile: '/ask/users/{id}/{slug}',
        members: '/ask/users',
        calendar: '/ask/sky-calendar/{id}',
        login: '/ask/login',
        register: '/ask/signup',
        search: '/ask/search',
        help: '/ask/help',
      },
    },
  },
  'next-only': {
    description: 'in German, with only a "next" link',
    subject: BAKING,
    markup: PLAIN,
    scheme: {
      threadsPerPage: 10,
      postsPerPage: 8,
      permalinksRedirect: false,
      templates: {
        home: '/',
        entry: '/stube/',
        board: '/stube/bereich-{id}.html',
        boardPage: '/stube/bereich-{id}-{page}.html',
        sortedBoard: '/stube/bereich-{id}.html?folge=alt',
        thread: '/stube/thema-{id}.html',
        threadPage: '/stube/thema-{id}-{page}.html',
        permalink: '/stube/beitrag-{id}.html',
        print: '/stube/druck-{id}.html',
        reply: '/stube/antworten-{id}.html',
        profile: '/stube/mitglied-{id}.html',
        members: '/stube/mitglieder.html',
        calendar: '/stube/kalender-{id}.html',
        login: '/stube/anmelden.html',
        register: '/stube/registrieren.html',
        search: '/stube/suche.html',
        help: '/stube/hilfe.html',
      },
    },
  },
};
