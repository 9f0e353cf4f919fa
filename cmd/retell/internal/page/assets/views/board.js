// The table itself: the cast, the play, and what is at stake.

/** @import {Icon} from './icons.js' */
/** @import {Child} from '../dom.js' */
import { h } from '../dom.js';
import { forms } from '../forms/catalogue.js';
import { isGM, mayMove, playsGame, table } from '../table.js';
import { begin, redo, undo } from './actions.js';
import { feed } from './feed.js';
import { icon, iconButton } from './icons.js';
import { openMoves, openRoll } from './menus.js';
import { owedPanel } from './next.js';
import { glance, npcPanel, sheetPanel } from './sheets.js';
import { trackPanel } from './tracks.js';

/** @type {(verb: string) => Child} */
const add = (verb) => iconButton('plus', forms[verb].title, () => begin(verb));

/** @type {(title: string, button: Child) => Child} */
const heading = (title, button) => h('header.column-head', {}, h('h2.label', {}, title), mayMove() && button);

function toolbar() {
  /** @type {(selector: string, name: Icon, label: string, key: string, onclick: () => unknown) => Child} */
  const tool = (selector, name, label, key, onclick) => h(selector, { onclick, title: `Key: ${key}`, 'aria-keyshortcuts': key }, icon(name), label);
  return mayMove() && h('div.actions.toolbar.wide-only', {},
    tool('button.primary', 'roll', 'Roll', 'R', openRoll), tool('button', 'note', 'Note', 'N', () => begin('note')),
    tool('button', 'oracle', 'Oracle', 'O', () => begin('oracle')), tool('button', 'plus', 'Moves', 'M', openMoves),
    isGM() && h('span', {}, iconButton('undo', 'Undo', undo), iconButton('redo', 'Redo', redo)));
}

/** Says what to do next, at a table that is not yet set. */
function firstSteps() {
  const { game: { characters, tracks, session }, seat } = table.live;
  /** @type {(verb: string) => Child} */
  const step = (verb) => h('button.offer', { onclick: () => begin(verb) }, forms[verb].title);
  if (!mayMove()) return null;
  if (!isGM()) {
    return !characters.some(({ id, status }) => seat.characters.includes(id) && status !== 'retired')
      && h('div.empty.stack', {}, 'You have no character in play.', step('character.add'));
  }
  return !session.open && h('div.empty.stack', {}, session.number ? `Session ${session.number} is over.` : 'Set the table, then begin.',
    h('div.actions', {},
      session.number ? h('a.button', { href: '#recap' }, 'Read the recap') : [h('a.button.offer', { href: '#seats' }, 'Invite players'), step('character.add')],
      playsGame('hopes') && characters.length > 0 && !tracks.some(({ kind }) => kind === 'dream') && step('dream.set'),
      step('session.start')));
}

/** @param {boolean} onSheets on a phone, which shows either the play or the rest */
export function board(onSheets) {
  const { characters, tracks, npcs = [] } = table.shown.game;
  /** @param {import('../../contract.js').Sheet} sheet */
  const rank = ({ id, status }) => (status === 'retired' ? 2 : Number(!table.live.seat.characters.includes(id)));
  return h('div.columns', { class: onSheets && 'on-sheets' },
    h('section.stack.play', { 'aria-label': 'Play' }, h('h2.unseen', {}, 'Play'), toolbar(), glance(), firstSteps(), owedPanel(), feed()),
    h('section.stack.cast', {}, heading('Characters', add('character.add')),
      characters.length ? characters.toSorted((a, b) => rank(a) - rank(b)).map(sheetPanel) : h('p.empty', {}, 'Nobody yet.')),
    h('section.stack.stakes', {},
      playsGame('hopes') && [heading('Tracks', isGM() && add('track.add')), tracks.length ? tracks.map(trackPanel) : h('p.empty', {}, 'No track is open.')],
      playsGame('cosmic') && [heading('Opposition', isGM() && add('npc.add')), npcs.length ? npcs.map(npcPanel) : h('p.empty', {}, 'None on the table.')]));
}
