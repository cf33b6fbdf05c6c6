/** Keeps the records of a hidden page's list, which its scripts may drop or replace as they show others. */
export interface ListKeeper {
  /** The element at the same place in another copy of the page. */
  twinOf(element: Element, root: Element): Element | undefined;
  /** How many boxes stand in for something that is still loading. */
  countPlaceholders(): number;
  /** Takes in what the list shows now. With `mustJoin`, it refuses records that touch none of the earlier ones. */
  gather(mustJoin?: boolean): 'new' | 'same' | 'gap';
  /** Puts all that was gathered into a copy of the page, and takes the placeholders out. */
  fill(root: Element): void;
}

/** Like the agent, it is sent to the page as text, and must stand alone. */
export function createListKeeper(): ListKeeper {
  const LOADING = '[aria-busy=true], [class*=loading i], [class*=skeleton i], [class*=placeholder i]';
  /** "Loading…" in any language is shorter, and a post with its author and time is longer. */
  const MAX_PLACEHOLDER_CHARS = 20;
  const ID_ATTRIBUTE = /^(?:data-(?:.*-)?)?[pt]?id$|^data-(?:.*-)?(?:index|key|number)$/;

  const textOf = (element: Element): string => (element.textContent ?? '').replace(/\s+/g, ' ').trim();
  const kindOf = (element: Element): string => `${element.tagName}.${element.classList[0] ?? ''}`;
  const alike = (parent: Element, like: Element): Element[] =>
    [...parent.children].filter((child) => kindOf(child) === kindOf(like));
  const isBlank = (element: Element): boolean => textOf(element).length <= MAX_PLACEHOLDER_CHARS;
  const isPlaceholder = (element: Element): boolean =>
    (element.matches(LOADING) || !!element.querySelector(LOADING)) && isBlank(element) && !element.querySelector('a');

  function twinOf(element: Element, root: Element): Element | undefined {
    const parent = element.parentElement;
    if (!parent) return root;
    const twinParent = twinOf(parent, root);
    if (!twinParent) return undefined;
    // Scripts add and remove classes such as "scrolled" on the boxes around a list.
    const twins = alike(twinParent, element);
    if (twins.length > 0) return twins[alike(parent, element).indexOf(element)];
    const atSamePlace = twinParent.children[[...parent.children].indexOf(element)];
    return element === element.closest('body')
      ? (root.querySelector('body') ?? undefined)
      : sameTag(atSamePlace, element);
  }
  const sameTag = (one: Element | undefined, other: Element): Element | undefined =>
    one?.tagName === other.tagName ? one : undefined;

  /** A list's records by what tells them apart. Numbers in their text may change, as in "2 minutes ago", if they have ids. */
  function recordsOf(list: Element | undefined): Map<string, Element> {
    const records = new Map<string, Element>();
    for (const child of list?.children ?? []) {
      const text = child.matches('script, style') || isPlaceholder(child) ? '' : textOf(child);
      if (!text) continue;
      const ids = [...child.attributes].filter(({ name }) => ID_ATTRIBUTE.test(name)).map(({ value }) => value);
      let key = ids.length > 0 ? `${ids} ${text.replace(/[\d\s]/g, '').slice(0, MAX_PLACEHOLDER_CHARS)}` : text;
      while (records.has(key)) key += '+';
      records.set(key, child);
    }
    return records;
  }

  /** Text in an element's children, the largest aside, so that a list outweighs whatever wraps it. */
  function listWeight(element: Element): number {
    const sizes = [...element.children].map((child) => (child.matches('script, style') ? 0 : textOf(child).length));
    return sizes.reduce((sum, size) => sum + size, 0) - sizes.reduce((most, size) => Math.max(most, size), 0);
  }

  const shownIn = (list: Element): Map<string, Element> => recordsOf(twinOf(list, document.documentElement));

  /** The heaviest list of an earlier copy that has since lost records and gained others. */
  function findDroppingList(root: Element): Element | undefined {
    const lists = [...root.querySelectorAll('body, body *')].filter((element) => element.children.length > 1);
    const weights = new Map(lists.map((list) => [list, listWeight(list)]));
    const hasDropped = (list: Element): boolean => {
      const [before, now] = [recordsOf(list), shownIn(list)];
      const gone = [...before].filter(([key]) => !now.has(key)).map(([, record]) => record);
      const fresh = new Set([...now].filter(([key]) => !before.has(key)).map(([, record]) => kindOf(record)));
      // One child that has changed is a box around the list, or a record that was edited.
      return gone.length > 1 && gone.some((record) => fresh.has(kindOf(record)) && alike(list, record).length > 1);
    };
    return lists.sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0)).find(hasDropped);
  }

  let earlier: Element | undefined;
  /** Within `earlier`, once it is known to drop records. */
  let list: Element | undefined;
  let kept = new Map<string, Element>();

  /** New records go before the next known one, so that earlier and later ones both find their place. */
  function merge(shown: Map<string, Element>): void {
    const before = new Map<string, [string, Element][]>();
    let pending: [string, Element][] = [];
    for (const [key, record] of shown) {
      pending.push([key, record.cloneNode(true) as Element]);
      if (!kept.has(key)) continue;
      before.set(key, pending);
      pending = [];
    }
    kept = new Map([...[...kept].flatMap((entry) => before.get(entry[0]) ?? [entry]), ...pending]);
  }

  return {
    twinOf,

    countPlaceholders: () => [...document.querySelectorAll(LOADING)].filter(isBlank).length,

    gather(mustJoin = false) {
      if (!list) {
        list = earlier && findDroppingList(earlier);
        if (!list) {
          const copy = document.documentElement.cloneNode(true) as Element;
          const hasGrown = !earlier || textOf(copy).length > textOf(earlier).length;
          earlier = copy;
          return hasGrown ? 'new' : 'same';
        }
        kept = recordsOf(list);
      }
      const [shown, count] = [shownIn(list), kept.size];
      const kinds = new Set([...shown].filter(([key]) => !kept.has(key)).map(([, record]) => kindOf(record)));
      const joins = [...shown].some(([key, record]) => kept.has(key) && kinds.has(kindOf(record)));
      if (mustJoin && kinds.size > 0 && !joins) return 'gap';
      merge(shown);
      return kept.size > count ? 'new' : 'same';
    },

    fill(root) {
      const target = list && twinOf(list, root);
      if (target) {
        const present = recordsOf(target);
        const counts = Map.groupBy(kept.values(), kindOf);
        // A button that stood among the records, and has gone, is none of them.
        const isWanted = ([key, record]: [string, Element]): boolean =>
          present.has(key) || (counts.get(kindOf(record))?.length ?? 0) > 1;
        target.replaceChildren(...[...kept].filter(isWanted).map(([key, record]) => present.get(key) ?? record));
      }
      for (const mark of root.querySelectorAll(LOADING)) {
        let box = mark;
        while (box.parentElement && isPlaceholder(box.parentElement)) box = box.parentElement;
        const siblings = box.parentElement && isPlaceholder(box) ? alike(box.parentElement, box) : [];
        if (siblings.filter((sibling) => !isBlank(sibling)).length > 1) box.remove();
      }
    },
  };
}
