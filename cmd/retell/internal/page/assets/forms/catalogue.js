// Every move's form, by the verb of its command. A new game is one more shelf.

/** @import {Child} from '../dom.js' */
/** @import {Draft} from './draft.js' */
import { isGM, playsGame, table } from '../table.js';
import { characterForms } from './characters.js';
import { cosmicForms } from './cosmic.js';
import { hopesForms } from './hopes.js';
import { recordForms, seatForms } from './record.js';
import { storyForms } from './story.js';

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {string} [submit] the button's words, if not the title
 * @property {boolean} [player] a player may make the move; the host has the last word on that
 * @property {boolean} [forecast] it asks the host for its pools and odds beforehand
 * @property {boolean} [rehearsed] it shows what will change beforehand
 * @property {(d: Draft) => Child} fields
 * @typedef {Record<string, Form>} Forms
 */

/** @type {{title: string, game?: 'hopes' | 'cosmic', forms: Forms}[]} */
const shelves = [
  { title: 'Hopes & Dreams', game: 'hopes', forms: hopesForms },
  { title: 'COSMIC', game: 'cosmic', forms: cosmicForms },
  { title: 'The story', forms: storyForms },
  { title: 'Characters', forms: characterForms },
];

/** @type {Forms} */
export const forms = Object.assign({}, ...shelves.map((shelf) => shelf.forms), recordForms, seatForms);

/** Returns the verbs of the game moves that this seat may make, shelf by shelf. */
export function shelvesOnOffer() {
  if (table.live.seat.role === 'spectator') return [];
  return shelves.filter(({ game }) => !game || playsGame(game))
    .map(({ title, forms }) => ({ title, verbs: Object.keys(forms).filter((verb) => isGM() || forms[verb].player) }));
}
