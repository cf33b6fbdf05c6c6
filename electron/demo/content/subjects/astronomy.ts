import type { Subject } from '../types.ts';
import { ENGLISH } from './english.ts';

export const ASTRONOMY: Subject = {
  name: 'Ask the Night Sky',
  tagline: 'Questions and answers on astronomy and telescopes',
  phrases: ENGLISH,
  brands: ['Lumarc', 'Zenvex', 'Starholm', 'Orbitta'],
  members:
    'averted_vision M42fan dewcap BortleFour redtorch polaris_pia Dobber clearskies moonfilter Perseid faintfuzzy albireo'.split(
      ' ',
    ),
  boards: [
    {
      title: 'Choosing a telescope',
      description: 'Aperture, focal length and what fits in the car.',
      things: ['refractor', 'reflector', 'travel telescope', 'finder scope'],
    },
    {
      title: 'Astrophotography',
      description: 'Long exposures and longer nights.',
      things: ['guide camera', 'star tracker', 'field flattener', 'filter wheel'],
    },
    {
      title: 'Moon and planets',
      description: 'Craters, rings and cloud belts.',
      things: ['moon filter', 'planetary camera', 'zoom eyepiece'],
    },
    {
      title: 'Deep sky observing',
      description: 'Galaxies, clusters and nebulae.',
      things: ['nebula filter', 'star atlas', 'dew heater'],
    },
    {
      title: 'Mounts and tripods',
      description: 'Holding it all steady.',
      things: ['tracking mount', 'tripod', 'polar scope'],
    },
    {
      title: 'Eyepieces and optics',
      description: 'The other half of the telescope.',
      things: ['wide eyepiece', 'star diagonal', 'collimator'],
    },
    { title: 'Image processing', description: 'Stacking and stretching.', things: ['flat panel', 'stacking program'] },
  ],
  advice: [
    'Leave the telescope outside for {n} minutes more than you think it needs.',
    'From my garden I can see about {n} of the brighter galaxies.',
    'Start at low magnification, and centre the star before you change the eyepiece.',
    'I stacked {n} hours of exposures on the Orion Nebula last winter.',
    'Saturn shows the most detail when it stands high in the sky.',
    'Our astronomy club drives {n} miles out of town at new moon.',
    'Check the collimation on a star that is slightly out of focus.',
    'Polar alignment takes me around {n} minutes now.',
  ],
};
