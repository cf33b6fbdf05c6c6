import type { PageActivity, PageAgent } from '../../shared/ipc/render.ts';
import type { ListKeeper } from './render-lists.ts';

/**
 * Runs inside a hidden page, before the page's own scripts. It is sent there as text, so it uses nothing from outside
 * itself. It holds no privilege: all that a page gains by tampering with it is to misreport its own content.
 */
export function createAgent(activity: () => PageActivity, lists: ListKeeper): PageAgent {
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
  let kept: { root: HTMLElement; next: Element | undefined } | undefined;
  /** Where the last leap to the end of the page began. */
  let leaptFrom: number | undefined;
  /** Set for a list that shows only the rows in view, so that a leap passes over some. */
  let mustStep = false;
  /** Of the window's height, so that each view overlaps the last. */
  const STEP = 0.8;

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

  /** Scroll listeners and observers fire with the next frame. */
  async function scrollTo(top: number): Promise<boolean> {
    const from = window.scrollY;
    window.scrollTo({ top, behavior: 'instant' });
    if (window.scrollY === from) return false;
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    return true;
  }

  const copyOfPage = (): HTMLElement => document.documentElement.cloneNode(true) as HTMLElement;

  return {
    look: () => ({
      ...activity(),
      // biome-ignore lint/performance/useDomNodeTextContent: only what is shown counts, and not the text of scripts
      textLength: document.body?.innerText.length ?? 0,
      placeholders: lists.countPlaceholders(),
      wantedUrl,
    }),

    async loadMore() {
      const button = buttons().findLast((each) => labelsOf(each).some((label) => MORE.test(label)));
      leaptFrom = undefined;
      button?.click();
      if (button || document.querySelector('a[rel~=next]')) return button !== undefined;
      if (mustStep) return scrollTo(window.scrollY + STEP * window.innerHeight);
      leaptFrom = window.scrollY;
      return scrollTo(document.documentElement.scrollHeight);
    },

    pressNext() {
      const button = document.querySelector('a[rel~=next][href]:not([href^="#"])') ? undefined : nextButton();
      if (!button) return false;
      if (!kept) {
        const root = copyOfPage();
        kept = { root, next: lists.twinOf(button, root) };
      }
      wantedUrl = null;
      leaptFrom = undefined;
      pageNumber++;
      button.click();
      return true;
    },

    async keepNewRecords() {
      const from = leaptFrom;
      leaptFrom = undefined;
      const found = lists.gather(from !== undefined);
      if (found === 'gap') {
        mustStep = true;
        await scrollTo(from ?? 0);
      }
      const isOnItsWay = mustStep && window.scrollY + window.innerHeight < document.documentElement.scrollHeight - 1;
      return found !== 'same' || isOnItsWay;
    },

    html() {
      const root = kept?.root ?? copyOfPage();
      if (kept?.next && wantedUrl) {
        const link = Object.assign(document.createElement('a'), { href: wantedUrl, rel: 'next' });
        link.append(...kept.next.childNodes);
        kept.next.replaceWith(link);
      }
      lists.fill(root);
      // The crawl reads pages as a browser without scripts does, and would find this content a second time.
      for (const fallback of root.querySelectorAll('noscript')) fallback.remove();
      return `${document.compatMode === 'CSS1Compat' ? '<!DOCTYPE html>' : ''}${root.outerHTML}`;
    },
  };
}
