import type { PageActivity, PageAgent } from '../../shared/ipc/render.ts';

/**
 * Runs inside a hidden page, before the page's own scripts. It is sent there as text, so it uses nothing from outside
 * itself. It holds no privilege: all that a page gains by tampering with it is to misreport its own content.
 */
export function createAgent(activity: () => PageActivity): PageAgent {
  const MORE = new RegExp(
    [
      '^(?:load|show|view|see|get) (?:\\d+ )?(?:more|older|newer|earlier|next|remaining)\\b',
      '^(?:\\d+ )?(?:more|older) (?:posts|topics|threads|replies|comments|discussions|answers|results)',
      '^(?:mehr|weitere|ältere)(?: \\p{L}+)? (?:laden|anzeigen|zeigen)$|^weitere (?:beiträge|themen|antworten)$',
      '^(?:charger|voir|afficher) (?:plus|davantage|la suite)|^(?:cargar|carregar|ver|mostrar) m(?:ás|ais)',
      '^(?:carica|mostra) altr|^meer (?:laden|tonen)|^(?:pokaż|załaduj) więcej|^(?:показать|загрузить) (?:ещ|больше)',
      '^(?:加载|查看|显示|載入)更多|^もっと(?:見る|読み込む)|^さらに(?:表示|読み込む)|^더 ?보기',
    ].join('|'),
    'iu',
  );
  const NEXT = new RegExp(
    '^(?:(?:(?:go to )?next|weiter|nächste|suivante?|siguiente|próxim[ao]|successiv[ao]|avanti|volgende|następna' +
      '|далее|следующая|вперёд|下一[页頁]|次へ|다음)(?: (?:page|seite|página|pagina))? ?[›»>→]?|[›>→])$',
    'iu',
  );

  let wantedUrl: string | null = null;
  let pageNumber = 1;
  /** The page as it was before "next" was first pressed. */
  let kept: { root: HTMLElement; next: Element | undefined; seen: Set<string> } | undefined;

  const withoutFragment = (url: string): string => url.replace(/#.*/, '');
  window.navigation.addEventListener('navigate', (event) => {
    const { url, sameDocument } = event.destination;
    const isElsewhere = withoutFragment(url) !== withoutFragment(location.href);
    if (isElsewhere && (!sameDocument || kept) && !event.formData) wantedUrl = url;
    if (!sameDocument) event.preventDefault();
  });
  window.addEventListener('submit', (event) => event.preventDefault(), true);

  const textOf = (element: Element): string => (element.textContent ?? '').replace(/\s+/g, ' ').trim();
  const labelsOf = (element: Element): string[] => [
    textOf(element),
    element.ariaLabel ?? '',
    element.getAttribute('title') ?? '',
  ];

  /** What can be pressed, and is neither a link that the crawl can follow nor a form's button. */
  function buttons(): HTMLElement[] {
    const pressable = 'button, a, [role=button], [role=link], [onclick], [data-page], [class*=more i], [class*=next i]';
    return [...document.querySelectorAll<HTMLElement>(pressable)].filter((element) => {
      const href = element.closest('a')?.getAttribute('href') ?? '';
      const isOff = element.closest(':disabled, [aria-disabled=true], .disabled') || !element.checkVisibility();
      const submits = element instanceof HTMLButtonElement && element.form && element.type === 'submit';
      const isWrapper = element.querySelector('a, button');
      return /^(?:$|#|javascript:)/i.test(href) && !isOff && !submits && !isWrapper && element instanceof HTMLElement;
    });
  }

  function nextButton(): HTMLElement | undefined {
    const all = buttons();
    const numbered = (number: number, among: Iterable<Element>): boolean =>
      [...among].some((element) => textOf(element) === String(number));
    const followsCurrent = (button: HTMLElement): boolean => {
      const row = (button.parentElement?.children.length === 1 ? button.parentElement : button).parentElement;
      const current = row?.querySelector('[aria-current], .active, .current, .selected, :disabled, strong, b');
      const number = (current && Number(textOf(current))) || pageNumber;
      return textOf(button) === String(number + 1) && numbered(number, row?.children ?? []);
    };
    return all.findLast((button) => labelsOf(button).some((label) => NEXT.test(label))) ?? all.findLast(followsCurrent);
  }

  const kindOf = (element: Element): string => `${element.tagName}.${element.classList[0] ?? ''}`;
  const alike = (parent: Element, like: Element): Element[] =>
    [...parent.children].filter((child) => kindOf(child) === kindOf(like));

  /** The element at the same place in another copy of the page. */
  function twinOf(element: Element, root: Element): Element | undefined {
    const parent = element.parentElement;
    const twinParent = parent && twinOf(parent, root);
    return parent
      ? twinParent
        ? alike(twinParent, element)[alike(parent, element).indexOf(element)]
        : undefined
      : root;
  }

  /** Text in an element's children, the largest aside, so that a list outweighs whatever wraps it. */
  function listWeight(element: Element): number {
    const sizes = [...element.children].map((child) => (child.matches('script, style') ? 0 : textOf(child).length));
    return sizes.reduce((sum, size) => sum + size, 0) - sizes.reduce((most, size) => Math.max(most, size), 0);
  }

  let keptList: Element | undefined;
  function findReplacedList(root: Element): Element | undefined {
    const lists = [...root.querySelectorAll('body, body *')].filter((element) => element.children.length > 1);
    const weights = new Map(lists.map((list) => [list, listWeight(list)]));
    const wasReplaced = (list: Element): boolean => {
      const now = new Set([...(twinOf(list, document.documentElement)?.children ?? [])].map(textOf));
      const gone = [...list.children].filter((child) => !now.has(textOf(child)));
      return now.size > 0 && gone.length >= list.children.length / 2;
    };
    return lists.sort((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0)).find(wasReplaced);
  }

  const copyOfPage = (): HTMLElement => document.documentElement.cloneNode(true) as HTMLElement;

  return {
    look: () => ({
      ...activity(),
      // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts, and not the text of scripts
      textLength: document.body?.innerText.length ?? 0,
      wantedUrl,
    }),

    async loadMore() {
      const button = buttons().findLast((each) => labelsOf(each).some((label) => MORE.test(label)));
      button?.click();
      if (button || document.querySelector('a[rel~=next]')) return button !== undefined;
      const from = window.scrollY;
      window.scrollTo(0, document.documentElement.scrollHeight);
      if (window.scrollY === from) return false;
      // Scroll listeners and observers fire with the next frame.
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return true;
    },

    pressNext() {
      const button = document.querySelector('a[rel~=next][href]:not([href^="#"])') ? undefined : nextButton();
      if (!button) return false;
      if (!kept) {
        const root = copyOfPage();
        kept = { root, next: twinOf(button, root), seen: new Set() };
      }
      wantedUrl = null;
      pageNumber++;
      button.click();
      return true;
    },

    keepNewRecords() {
      if (!kept) return false;
      keptList ??= findReplacedList(kept.root);
      if (!keptList) return false;
      const { seen } = kept;
      if (seen.size === 0) for (const record of keptList.children) seen.add(textOf(record));
      const shown = [...(twinOf(keptList, document.documentElement)?.children ?? [])];
      const fresh = shown.filter((record) => !seen.has(textOf(record)));
      for (const record of fresh) seen.add(textOf(record));
      keptList.append(...fresh.map((record) => record.cloneNode(true)));
      return fresh.length > 0;
    },

    html() {
      const root = kept?.root ?? copyOfPage();
      if (kept?.next && wantedUrl) {
        const link = Object.assign(document.createElement('a'), { href: wantedUrl, rel: 'next' });
        link.append(...kept.next.childNodes);
        kept.next.replaceWith(link);
      }
      // The crawl reads pages as a browser without scripts does, and would find this content a second time.
      for (const fallback of root.querySelectorAll('noscript')) fallback.remove();
      return `${document.compatMode === 'CSS1Compat' ? '<!DOCTYPE html>' : ''}${root.outerHTML}`;
    },
  };
}
