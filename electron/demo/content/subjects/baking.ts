import type { Phrases, Subject } from '../types.ts';

/** Every thing is a feminine noun, so that one article fits all. */
const GERMAN: Phrases = {
  language: 'de',
  stickyTitle: 'Bitte zuerst lesen: So findet ihr die richtige {thing}',
  titles: [
    'Lohnt sich die {thing} von {brand}?',
    '{brand} oder {rival}: Welche {thing} würdet ihr kaufen?',
    'Meine {thing} von {brand} nach {n} Monaten',
    'Anfängerin sucht eine {thing}, vielleicht von {brand}',
    'Gebrauchte {thing} von {brand}: Worauf achten?',
    'Wie pflegt ihr eure {thing} von {brand}?',
    'Ersatz für meine {n} Jahre alte {thing} gesucht',
  ],
  openings: [
    'Ich lese hier seit {n} Monaten mit und habe nun eine Frage zur {thing} von {brand}.',
    'Meine alte {thing} ist {n} Jahre alt, deshalb schaue ich mich bei {brand} um.',
    'Eine Nachbarin hat mir für {n} Tage ihre {thing} von {brand} geliehen.',
  ],
  questions: [
    'Was würdet ihr an meiner Stelle tun?',
    'Hat jemand einen Vergleich mit {rival}?',
    'Wie lange hält eure {thing} schon?',
  ],
  positive: [
    'Ich liebe meine {thing} von {brand}, sie ist auch nach {n} Monaten noch großartig.',
    'Die {thing} von {brand} ist hervorragend und jeden Cent wert.',
    'Der Kundendienst von {brand} war sehr freundlich und hat in {n} Tagen geholfen.',
    'Mit der {thing} von {brand} gelingt mir das Brot seit {n} Wochen wunderbar.',
  ],
  negative: [
    'Meine {thing} von {brand} war nach {n} Wochen kaputt, das ist wirklich ärgerlich.',
    'Von {brand} bin ich sehr enttäuscht, die {thing} ist schlecht verarbeitet.',
    'Auf meine Beschwerde hat {brand} erst nach {n} Tagen und sehr unfreundlich geantwortet.',
  ],
  neutral: [
    'Die {thing} von {brand} gibt es in {n} Größen, ich habe die mittlere.',
    'Ich habe die {thing} bei {brand} bestellt, sie soll in {n} Tagen kommen.',
    'In der Anleitung zur {thing} steht das auf Seite {n}.',
  ],
  signatures: ['Gut Teig will Weile haben', 'Viele Grüße aus der Mehlwolke', 'Ohne Kruste ohne mich'],
};

export const BAKING: Subject = {
  name: 'Die Backstube',
  tagline: 'Brot, Sauerteig und Kuchen selbst backen',
  phrases: GERMAN,
  brands: ['Krustena', 'Mehlhoff', 'Ofenglück', 'Teigwerk'],
  members:
    'Krümel roggenfee Hefezopf mehlwurm61 Brezelchen ofenwarm DinkelDirk streusel Knetmeister mohn_und_zimt Laibspeise süßteig'.split(
      ' ',
    ),
  boards: [
    {
      title: 'Brot und Brötchen',
      description: 'Vom ersten Laib bis zum Sonntagsfrühstück.',
      things: ['Kastenform', 'Teigwanne', 'Brotbackschale', 'Teigkarte'],
    },
    {
      title: 'Geräte und Zubehör',
      description: 'Was in der Küche wirklich hilft.',
      things: ['Küchenmaschine', 'Küchenwaage', 'Knetmaschine', 'Brotschneidemaschine'],
    },
    {
      title: 'Kuchen und Torten',
      description: 'Rührteig, Biskuit und Füllungen.',
      things: ['Springform', 'Tortenplatte', 'Spritztülle'],
    },
    {
      title: 'Pizza und Herzhaftes',
      description: 'Heiß, dünn und knusprig.',
      things: ['Pizzaschaufel', 'Backplatte', 'Quicheform'],
    },
    {
      title: 'Weihnachtsbäckerei',
      description: 'Plätzchen, Stollen und Lebkuchen.',
      things: ['Stollenhaube', 'Gebäckpresse', 'Backmatte'],
    },
    {
      title: 'Sauerteig führen',
      description: 'Ansetzen, füttern und retten.',
      things: ['Gärbox', 'Gärschale', 'Wärmematte'],
    },
    { title: 'Getreidemühlen', description: 'Mehl frisch mahlen.', things: ['Getreidemühle', 'Flockenquetsche'] },
  ],
  advice: [
    'Ich lasse den Teig {n} Stunden im Kühlschrank gehen.',
    'Den Sauerteig füttere ich alle {n} Tage mit Roggenmehl.',
    'In den ersten {n} Minuten braucht das Brot viel Dampf im Ofen.',
    'Vollkornmehl nimmt mehr Wasser auf als helles Mehl.',
    'Nach dem Backen sollte der Laib auf einem Gitter auskühlen.',
    'Ich knete {n} Minuten langsam und gebe das Salz erst am Ende dazu.',
  ],
};
