import type { Subject } from '../types.ts';
import { ENGLISH } from './english.ts';

export const GARDENING: Subject = {
  name: 'The Potting Shed',
  tagline: 'Gardening talk for allotments, borders and balconies',
  phrases: ENGLISH,
  brands: ['Verdwell', 'Thornquist', 'Loamly', 'Budwick'],
  members:
    'fernleaf muddy_boots OldOakTom plot42 rosehip Marigold77 slugwatch beanpole wren dibber TwoSheds ivy_wall'.split(
      ' ',
    ),
  boards: [
    {
      title: 'Vegetables and herbs',
      description: 'From sowing to harvest, in beds and pots.',
      things: ['raised bed', 'seed tray', 'bean frame', 'cloche'],
    },
    {
      title: 'Tools and machines',
      description: 'What to buy, sharpen and mend.',
      things: ['spade', 'pruning saw', 'wheelbarrow', 'hedge trimmer'],
    },
    {
      title: 'Soil and compost',
      description: 'Mulch, manure and everything under the surface.',
      things: ['compost bin', 'wormery', 'soil tester'],
    },
    {
      title: 'Greenhouse growing',
      description: 'Tomatoes, chillies and early starts under glass.',
      things: ['greenhouse heater', 'propagator', 'cold frame'],
    },
    {
      title: 'Flowers and borders',
      description: 'Roses, bulbs and perennials.',
      things: ['bulb planter', 'rose arch', 'trellis'],
    },
    {
      title: 'Watering systems',
      description: 'Keeping the plot alive in August.',
      things: ['drip kit', 'water butt', 'hose reel'],
    },
    { title: 'Lawn mowers', description: 'Push, battery and petrol.', things: ['lawn mower', 'scarifier'] },
  ],
  advice: [
    'On clay soil I dig in {n} barrows of compost every autumn.',
    'I sow tomatoes indoors about {n} weeks before they go out in the garden.',
    'Water the seedlings in the morning, at the roots and not on the leaves.',
    'A mulch of {n} centimetres keeps the weeds down until midsummer.',
    'Our allotment faces north, so everything flowers {n} days later.',
    'Prune the roses in late winter, just above a bud that faces outward.',
    'I rotate beans, potatoes and cabbages over {n} vegetable beds.',
    'Rinse the soil off before it goes back in the shed.',
  ],
};
