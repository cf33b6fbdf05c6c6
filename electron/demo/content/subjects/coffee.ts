import type { Subject } from '../types.ts';
import { ENGLISH } from './english.ts';

export const COFFEE: Subject = {
  name: 'Crema Club',
  tagline: 'Espresso, filter coffee and home roasting',
  phrases: ENGLISH,
  brands: ['Brewvik', 'Tazzoro', 'Morningmill', 'Kettleby'],
  members:
    'ristretto_rae flatwhite SlowPour beancounter mokamaja NineBar decaf_dan cupper lightroast tamper_tim Bloom30 cortado'.split(
      ' ',
    ),
  boards: [
    {
      title: 'Espresso machines',
      description: 'Boilers, pumps and pulling a better shot.',
      things: ['dual boiler', 'portafilter', 'steam wand', 'tamper'],
    },
    {
      title: 'Grinders and burrs',
      description: 'Where the flavour is won or lost.',
      things: ['burr grinder', 'single doser', 'burr set', 'dosing cup'],
    },
    {
      title: 'Filter brewing',
      description: 'Pour-over, immersion and cold brew.',
      things: ['gooseneck kettle', 'dripper', 'coffee scale'],
    },
    {
      title: 'Home roasting',
      description: 'Green beans, profiles and first crack.',
      things: ['drum roaster', 'bean cooler', 'roast probe'],
    },
    {
      title: 'Milk and latte art',
      description: 'Hearts, tulips and oat milk.',
      things: ['milk frother', 'milk jug', 'thermometer'],
    },
    {
      title: 'Lever machines',
      description: 'Espresso by arm and spring.',
      things: ['lever machine', 'piston seal', 'pressure gauge'],
    },
    {
      title: 'Hand grinders',
      description: 'For travel and quiet mornings.',
      things: ['hand grinder', 'travel grinder'],
    },
  ],
  advice: [
    'I rest the beans for {n} days after roasting before I brew them.',
    'If the espresso runs fast, grind {n} clicks finer and keep the dose the same.',
    'Our water is hard, so I descale every {n} weeks.',
    'A light roast needs hotter water than a dark one.',
    'Weigh the coffee going in and the shot coming out, and change one thing at a time.',
    'I let the machine warm up for {n} minutes with the portafilter locked in.',
    'For filter coffee I pour in {n} small stages after the bloom.',
    'Purge the steam wand before and after the milk.',
  ],
};
