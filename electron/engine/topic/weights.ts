import fitted from '../../../resources/topic-weights.json' with { type: 'json' };

/** Logistic models, in log-odds, which `npm run build:topic-weights` fits. No feature holds a word of any language. */
export type TopicWeights = Omit<typeof fitted, 'source'>;
export type FeaturesOf<Model extends keyof TopicWeights> = Omit<TopicWeights[Model], 'bias'>;

export const TOPIC_WEIGHTS: TopicWeights = fitted;
