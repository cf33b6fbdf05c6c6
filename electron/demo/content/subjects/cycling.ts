import type { Subject } from '../types.ts';
import { ENGLISH } from './english.ts';

export const CYCLING: Subject = {
  name: 'Spoke & Chain',
  tagline: 'Cycling, touring and bicycle repair',
  phrases: ENGLISH,
  brands: ['Velmora', 'Crankholt', 'Ridgeloop', 'Pedalon'],
  members:
    'granny_gear Headwind steelisreal audax_ann Puncture9 cobbles TandemTed bidon lowcadence Switchback mudguard fixie_flo'.split(
      ' ',
    ),
  boards: [
    {
      title: 'Touring and bikepacking',
      description: 'Long roads with everything on the bike.',
      things: ['touring frame', 'pannier', 'rear rack', 'saddle bag'],
    },
    {
      title: 'The workshop',
      description: 'Gears, brakes and mysterious creaks.',
      things: ['derailleur', 'disc brake', 'torque wrench', 'chain tool'],
    },
    {
      title: 'Commuting by bike',
      description: 'To work and back in all weathers.',
      things: ['front light', 'bike lock', 'rain jacket'],
    },
    {
      title: 'Road cycling',
      description: 'Club runs, climbs and training.',
      things: ['power meter', 'saddle', 'helmet'],
    },
    {
      title: 'Electric bikes',
      description: 'Motors, batteries and cargo.',
      things: ['hub motor', 'battery pack', 'cargo bike'],
    },
    {
      title: 'Routes and navigation',
      description: 'Finding the quiet way there.',
      things: ['bike computer', 'map holder', 'dynamo charger'],
    },
    {
      title: 'Wheels and tyres',
      description: 'Building, truing and going tubeless.',
      things: ['wheelset', 'gravel tyre'],
    },
  ],
  advice: [
    'I ride about {n} miles to work, mostly on the canal path.',
    'Measure the chain every {n} weeks, and change it before it wears the cassette.',
    'On a loaded bicycle I put the heavy things low and at the front.',
    'Lower the tyre pressure a little when the road is wet.',
    'Our last cycling tour took {n} days along the coast.',
    'Check that the derailleur hanger is straight before you adjust the gears.',
    'I raised the saddle by {n} millimetres and rode on it for a month.',
    'Carry a spare tube and a quick link on every ride.',
  ],
};
