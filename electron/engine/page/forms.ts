import { type CheerioAPI, load } from 'cheerio/slim';
import type { Element } from 'domhandler';
import type { FormField } from '../../../shared/discover.ts';
import { withoutFragment } from '../../../shared/url.ts';
import { collapseSpace, contains, parentElement, textOf } from './dom.ts';
import type { Page } from './parse.ts';

const CONTROL_TAGS: ReadonlySet<string> = new Set(['input', 'select', 'textarea', 'button']);
const CONTROLS = [...CONTROL_TAGS].join(', ');
const TABLE_PARTS: ReadonlySet<string> = new Set(['table', 'tbody', 'thead', 'tfoot', 'tr']);
const BUTTON_TYPES: ReadonlySet<string> = new Set(['submit', 'button', 'image', 'reset']);
/** Any other `type` is a text field to a browser. */
const INPUT_TYPES =
  /^(hidden|search|tel|url|email|password|date|month|week|time|datetime-local|number|range|color|checkbox|radio|file|submit|image|reset|button)$/;
/** Enough to tell what a list offers, without cataloguing every country. */
const MAX_OPTIONS = 50;
const MAX_LABEL_LENGTH = 120;

export interface Control extends FormField {
  element: Element;
}

export interface Form {
  /** Absolute. The page's own URL where the form names none, or names a script. */
  action: string;
  method: 'get' | 'post';
  /** Every control, with buttons and hidden fields. */
  controls: Control[];
  element: Element;
}

export const isButton = (field: FormField): boolean => BUTTON_TYPES.has(field.type);

function typeOf({ name, attribs }: Element): string {
  const written = attribs.type?.trim().toLowerCase() ?? '';
  if (name === 'input') return INPUT_TYPES.test(written) ? written : 'text';
  if (name === 'button') return written === 'button' || written === 'reset' ? written : 'submit';
  return name;
}

/** For each control, the nearest form or label around it. */
function holdersOf($: CheerioAPI, tag: 'form' | 'label'): Map<Element, Element> {
  const holders = new Map<Element, Element>();
  for (const holder of $(tag)) for (const control of $(holder).find(CONTROLS)) holders.set(control, holder);
  return holders;
}

function readControl($: CheerioAPI, element: Element, labelElement: Element | undefined): Control {
  const { attribs } = element;
  const type = typeOf(element);
  const own = BUTTON_TYPES.has(type) ? textOf(element) || attribs.value || attribs.alt : attribs.placeholder;
  const label = (labelElement && textOf(labelElement)) || attribs['aria-label'] || own || attribs.title || '';
  const control: Control = {
    name: attribs.name ?? '',
    type,
    label: collapseSpace(label).slice(0, MAX_LABEL_LENGTH),
    element,
  };
  if (type === 'select')
    control.options = $(element).find('option').toArray().map(textOf).filter(Boolean).slice(0, MAX_OPTIONS);
  return control;
}

/** A parser leaves a form that was opened between a table's rows empty, yet the controls after it are still its own. */
function straddles($: CheerioAPI, form: Element, control: Element): boolean {
  const table = TABLE_PARTS.has(parentElement(form)?.name ?? '') ? $(form).closest('table')[0] : undefined;
  return table !== undefined && contains(table, control);
}

/** The page's forms with their controls, in document order. */
export function findForms(page: Page): Form[] {
  const $ = load(page.document);
  const forms = new Map<Element, Form>();
  const formsById = new Map<string, Element>();
  const labels = new Map<string, Element>();
  for (const element of page.elements) {
    const { attribs } = element;
    if (element.name === 'label' && attribs.for) labels.set(attribs.for, element);
    if (element.name !== 'form') continue;
    const action = (attribs.action?.trim() && page.resolve(attribs.action)) || page.url;
    const method = attribs.method?.trim().toLowerCase() === 'post' ? 'post' : 'get';
    forms.set(element, { action: withoutFragment(action), method, controls: [], element });
    if (attribs.id) formsById.set(attribs.id, element);
  }

  const [formAround, labelAround] = [holdersOf($, 'form'), holdersOf($, 'label')];
  let latest: Element | null = null;
  for (const element of forms.size > 0 ? page.elements : []) {
    if (element.name === 'form') latest = element;
    if (!CONTROL_TAGS.has(element.name)) continue;
    const owner =
      formsById.get(element.attribs.form ?? '') ??
      formAround.get(element) ??
      (latest && straddles($, latest, element) ? latest : null);
    const label = labels.get(element.attribs.id ?? '') ?? labelAround.get(element);
    if (owner) forms.get(owner)?.controls.push(readControl($, element, label));
  }
  return [...forms.values()];
}

/** What a visitor fills in or the form sends along: every control but the buttons. */
export const fieldsOf = (form: Form): FormField[] =>
  form.controls.filter((control) => !isButton(control)).map(({ element: _, ...field }) => field);
