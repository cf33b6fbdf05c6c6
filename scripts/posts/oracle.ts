import type { Choice } from '../../electron/engine/ml/fit.ts';
import { yesOrNo } from '../../electron/engine/ml/fit.ts';
import type { Features } from '../../electron/engine/ml/linear.ts';
import { shareOf } from '../../electron/engine/numbers.ts';
import { holds } from '../../electron/engine/page/boxes.ts';
import type { FoundDate } from '../../electron/engine/page/dates/parse-date.ts';
import { findDate } from '../../electron/engine/page/dates/parse-date.ts';
import { textOf } from '../../electron/engine/page/dom.ts';
import { namesOf } from '../../electron/engine/page/hints.ts';
import type { Page } from '../../electron/engine/page/parse.ts';
import type { Name } from '../../electron/engine/page/posts/learn/author.ts';
import type { BoardCandidate } from '../../electron/engine/page/posts/learn/board.ts';
import type { BodyCandidate } from '../../electron/engine/page/posts/learn/find-bodies.ts';
import type { FurnitureCandidate } from '../../electron/engine/page/posts/learn/furniture.ts';
import type { Id } from '../../electron/engine/page/posts/learn/identity.ts';
import type { Judge, Question } from '../../electron/engine/page/posts/learn/judge.ts';
import { fittedJudge } from '../../electron/engine/page/posts/learn/judge.ts';
import type { Region } from '../../electron/engine/page/posts/learn/regions.ts';
import type { SlotCandidate } from '../../electron/engine/page/posts/learn/slots.ts';
import type { SampleBox, Survey } from '../../electron/engine/page/posts/learn/survey.ts';
import type { TitleCandidate } from '../../electron/engine/page/posts/learn/title.ts';
import { isQuote } from '../../electron/engine/page/posts/read/quotes.ts';
import { DEFAULT_DATE_SETTINGS } from '../../shared/template.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time.ts';
import type { Homes } from './homes.ts';
import { wordsIn } from './homes.ts';
import type { TruePage, TruePost, TrueSite } from './truth.ts';
import { bare } from './truth.ts';

/** A candidate is right if this share of its values is. */
const LEAST_RIGHT = 0.9;
/** Log-odds that no learned threshold can miss. */
const SURE = 10;
/** A slot that fills less of the posts is no rival of the first. */
const LEAST_COVERAGE = 0.6;
/** Each candidate's own yes or no counts this much, beside the choice among them. */
const YES_OR_NO_WEIGHT = 0.25;

/** A part whose start is in the true text is the author's, though it holds a quote or a picture too. */
const START_LENGTH = 20;

export type Lesson = Choice & { question: Question };

/** Undefined where the truth cannot tell. `isBest` parts the right ones, where some are better. */
type Verdict = { isRight: boolean; isBest?: boolean } | undefined;

function verdictOf(checks: (boolean | undefined)[]): Verdict {
  const known = checks.filter((check) => check !== undefined);
  return known.length > 0 ? { isRight: shareOf(known, Boolean) >= LEAST_RIGHT } : undefined;
}

export function isTimeOf(
  { iso, hasTime, isRelative, text }: Pick<FoundDate, 'iso' | 'hasTime' | 'isRelative' | 'text'>,
  post: TruePost,
  servedAt: number,
): boolean | undefined {
  if (post.shownTime) {
    const day = findDate(post.shownTime, { dates: DEFAULT_DATE_SETTINGS, servedAt })?.iso?.slice(0, 10);
    return (
      (!!text && bare(post.shownTime).includes(bare(text))) ||
      (!!day && day === iso?.slice(0, 10)) ||
      (day ? false : undefined)
    );
  }
  if (!iso || post.times.length === 0) return undefined;
  return post.times.some((time) => {
    const gap = Math.abs(Date.parse(iso) - time);
    if (isRelative && !hasTime) return gap <= DAY_MS + (servedAt - time) / 2;
    // The zone is not known yet.
    return hasTime
      ? gap <= DAY_MS / 2 && Math.abs(gap - Math.round(gap / HOUR_MS) * HOUR_MS) <= MINUTE_MS
      : gap <= 1.5 * DAY_MS;
  });
}

/** A judge that knows the answers, and notes each decision as a lesson for the fit. */
export function oracle(homes: Homes, truth: Map<Page, TruePage>, source: TrueSite['source'], lessons: Lesson[]): Judge {
  const postOf = ({ body }: Region): TruePost | undefined => homes.get(body.element)?.post;
  const ofSlot = <Value>(
    { slot }: SlotCandidate<Value>,
    check: (value: Value, post: TruePost, survey: Survey) => boolean | undefined,
  ): Verdict =>
    verdictOf(
      [...slot.fillers].map(([region, { value }]) => {
        const post = postOf(region);
        return post && check(value, post, region.body.survey);
      }),
    );
  // The truth may leave out an opening post where a later page repeats it.
  const isPure = ({ bodies }: BodyCandidate): boolean => {
    const { own = [], other = [] } = Object.groupBy(bodies, (body) =>
      homes.get(body.element)?.isRun === !!body.run ? 'own' : 'other',
    );
    const isRepeated = (body: SampleBox): boolean =>
      !body.survey.isFirst &&
      body.text > 0 &&
      !!body.element.attribs.class &&
      body.element.attribs.class === own[0]?.element.attribs.class;
    return own.length > other.length && other.every(isRepeated);
  };
  const holdsAll = (wide: BodyCandidate, narrow: BodyCandidate): boolean =>
    narrow.bodies.every((body) =>
      wide.bodies.some((other) => other.survey === body.survey && (holds(other, body) || holds(body, other))),
    );
  const body = (candidate: BodyCandidate, all: BodyCandidate[]): Verdict => ({
    isRight:
      isPure(candidate) &&
      !all.some(
        (other) => other.bodies.length > candidate.bodies.length && isPure(other) && holdsAll(other, candidate),
      ),
  });
  const sameAs = (value: string, wanted: (string | undefined)[]): boolean | undefined =>
    wanted.some(Boolean) ? wanted.some((one) => bare(one) === bare(value)) : undefined;
  const isLeftOut = (box: SampleBox | null, region: Region): boolean | undefined => {
    const [post, letters] = [postOf(region), bare(box && textOf(box.element))];
    if (!post || !letters || post.optional?.includes(letters)) return undefined;
    const shown = wordsIn(region.body, (element) => isQuote(element, namesOf(element)));
    const isBegun = letters.length > START_LENGTH && post.words.includes(letters.slice(0, START_LENGTH));
    return post.words.split(letters).length < shown.split(letters).length && !isBegun;
  };
  const ofTitles = (found: TitleCandidate['found']): Verdict =>
    verdictOf(found.map(({ title, survey }) => sameAs(title, truth.get(survey.page)?.titles ?? [])));
  const verdicts = {
    body,
    furtherBody: body,
    author(candidate: SlotCandidate<Name>): Verdict {
      const verdict = ofSlot(candidate, ({ text }, { authors }) => sameAs(text, authors));
      return verdict && { ...verdict, isBest: (candidate.features.isAlone ?? 0) >= LEAST_RIGHT };
    },
    time(candidate: SlotCandidate<FoundDate>): Verdict {
      const verdict = ofSlot(candidate, (date, post, { servedAt }) => isTimeOf(date, post, servedAt));
      return (
        verdict && {
          ...verdict,
          isBest: (candidate.features.hasTime ?? 0) - (candidate.features.isRelative ?? 0) >= LEAST_RIGHT,
        }
      );
    },
    id(candidate: SlotCandidate<Id>): Verdict {
      const numberIn = (id: string | undefined): string | undefined => /^\D*(\d+)$/.exec(id ?? '')?.[1];
      const verdict = ofSlot(candidate, ({ id }, post) =>
        numberIn(post.id) ? numberIn(id) === numberIn(post.id) : undefined,
      );
      return verdict && { ...verdict, isBest: candidate.features.isNumber === 1 && candidate.features.isAnchor === 1 };
    },
    // The saved pages' labels keep some quotes and signatures. What lies within furniture teaches nothing.
    furniture: ({ parts }: FurnitureCandidate): Verdict =>
      source === 'saved'
        ? undefined
        : verdictOf(
            parts.map(({ box, path, post: { region } }) =>
              path.includes('>') && isLeftOut(box.parent, region) ? undefined : isLeftOut(box, region),
            ),
          ),
    title({ found, features }: TitleCandidate, all: TitleCandidate[]): Verdict {
      const verdict = ofTitles(found);
      const hasSurer =
        !!features.recurs &&
        all.some(
          (other) => !other.features.recurs && other.found.length >= found.length && ofTitles(other.found)?.isRight,
        );
      return (
        verdict && {
          isRight: verdict.isRight && !hasSurer && (features.coverage ?? 0) >= LEAST_RIGHT,
          isBest: !features.isWindow && !features.belowFirstPost && !features.trailStep,
        }
      );
    },
    board({ found, features }: BoardCandidate): Verdict {
      const verdict = verdictOf(
        found.map(({ step, survey }) => sameAs(textOf(step.element), [truth.get(survey.page)?.board])),
      );
      return (
        verdict && {
          isRight: verdict.isRight && (features.coverage ?? 0) >= LEAST_COVERAGE,
          isBest: !features.belowPosts,
        }
      );
    },
  };
  return (question, candidates) => {
    if (question === 'condition') return fittedJudge(question, candidates);
    const rated = candidates.map((candidate) => ({
      candidate,
      verdict: verdicts[question](candidate as never, candidates as never),
    }));
    lessons.push(
      ...lessonsOf(
        question,
        rated.flatMap(({ candidate: { features }, verdict }) => (verdict ? { features, ...verdict } : [])),
      ),
    );
    const scoreOf = ({ candidate, verdict }: (typeof rated)[number]): number =>
      verdict?.isRight ? SURE + Number(!!verdict.isBest) + (candidate.features.count ?? 0) : -SURE;
    const answers = rated.map((one) => ({ ...one.candidate, score: scoreOf(one) })).sort((a, b) => b.score - a.score);
    return question === 'body' ? answers.filter(({ score }) => score > 0) : answers;
  };
}

function lessonsOf(question: Question, rated: { features: Features; isRight: boolean; isBest?: boolean }[]): Lesson[] {
  if (rated.length === 0) return [];
  if (question === 'body') return [{ question, candidates: rated }];
  if (question === 'furtherBody') {
    const none = { features: {}, isRight: !rated.some(({ isRight }) => isRight) };
    return [
      {
        question,
        candidates: [...rated.map(({ features, isRight }) => ({ features: { ...features, bias: 1 }, isRight })), none],
      },
    ];
  }
  const weight = question === 'furniture' ? 1 : YES_OR_NO_WEIGHT;
  const answers = rated.map(({ features, isRight }) => ({ question, ...yesOrNo(features, isRight, weight) }));
  if (question === 'furniture') return answers;
  const rivals = rated.filter(({ features }) => (features.coverage ?? 1) >= LEAST_COVERAGE);
  const hasBest = rivals.some(({ isRight, isBest }) => isRight && isBest);
  return [
    ...answers,
    {
      question,
      candidates: rivals.map(({ features, isRight, isBest }) => ({
        features,
        isRight: isRight && (!hasBest || !!isBest),
      })),
    },
  ];
}
