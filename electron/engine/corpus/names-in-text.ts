import { UsageError } from '../../../shared/errors.ts';
import type { DoubtfulName, Review } from '../../../shared/pseudonyms.ts';
import { postTotal } from '../store/corpus-exports.ts';
import { nameEvidence } from '../store/name-evidence.ts';
import type { Project } from '../store/project.ts';
import { type FoundName, NameFinder, plainName } from '../text/name-finder.ts';
import { isMadeOfCommonWords, isMentioned, meansMember, type Usage, usageOf } from '../text/name-usage.ts';

/** Characters on each side of an example. */
const EXAMPLE_REACH = 30;

/** Tells where running text means a member, and where it only uses the word that they are called by. */
export class NamesInText {
  /** The most used first. */
  readonly doubtful: DoubtfulName[] = [];
  readonly #usages = new Map<string, Usage>();
  readonly #all: NameFinder;

  constructor(project: Project, names: string[], { hideNames = [], keepNames = [] }: Review) {
    this.#all = new NameFinder(names);
    const chosen = new Map<string, Usage>([
      ...keepNames.map((name) => [plainName(name), 'word'] as const),
      ...hideNames.map((name) => [plainName(name), 'name'] as const),
    ]);
    const known = new Set(names.map(plainName));
    const stranger = [...hideNames, ...keepNames].find((name) => !known.has(plainName(name)));
    if (stranger !== undefined) throw new UsageError(`No member of the project is called "${stranger}".`);
    const allPosts = postTotal(project);
    for (const name of names) {
      const evidence = nameEvidence(project, name, allPosts);
      const usage = chosen.get(plainName(name)) ?? usageOf(name, evidence);
      this.#usages.set(name, usage);
      if (chosen.has(plainName(name)) || evidence.holders === 0) continue;
      if (usage === 'name' && !isMadeOfCommonWords(name, evidence.samples)) continue;
      const samples = evidence.samples.toSorted((a, b) => Number(b.isForeign) - Number(a.isForeign));
      const example = samples
        .values()
        .flatMap(({ text }) => text.split('\n'))
        .map((line) => this.#example(name, line))
        .find(Boolean);
      if (example) this.doubtful.push({ name, posts: evidence.holders, isReplaced: usage === 'name', example });
    }
    this.doubtful.sort((a, b) => b.posts - a.posts);
  }

  find(text: string, isTitle = false): FoundName<string>[] {
    return this.#all
      .find(text)
      .filter((span) => meansMember(this.#usages.get(span.named) ?? 'name', text, span, isTitle));
  }

  #example(name: string, text: string): string | undefined {
    const use = this.#all.find(text).find((span) => span.named === name && !isMentioned(text, span));
    const around = use && text.slice(Math.max(0, use.start - EXAMPLE_REACH), use.end + EXAMPLE_REACH);
    return around?.replace(/\s+/g, ' ').toWellFormed();
  }
}

/** How many names a note lists. */
const NAMES_NOTED = 20;

export function doubtfulNotes(doubtful: DoubtfulName[]): string[] {
  const note = (isReplaced: boolean, lead: string): string[] => {
    const names = doubtful.filter((each) => each.isReplaced === isReplaced).map(({ name }) => name);
    const more = names.length > NAMES_NOTED ? ` and ${names.length - NAMES_NOTED} more` : '';
    return names.length > 0 ? [`${lead}: ${names.slice(0, NAMES_NOTED).join(', ')}${more}.`] : [];
  };
  return [
    ...note(
      false,
      'Names that are also ordinary words were replaced as authors and after "@", but may stay in running text',
    ),
    ...note(true, 'Names that may also be ordinary words were replaced everywhere'),
  ];
}
