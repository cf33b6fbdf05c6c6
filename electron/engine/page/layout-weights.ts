import fitted from '../../../resources/layout-weights.json' with { type: 'json' };

/** Which of a page's lists is its content, and which run of links its pager. `npm run build:layout-weights` fits them. */
export const LAYOUT_WEIGHTS: Omit<typeof fitted, 'source'> = fitted;

export type LayoutFeatures<Model extends keyof typeof LAYOUT_WEIGHTS> = Omit<(typeof LAYOUT_WEIGHTS)[Model], 'bias'>;
