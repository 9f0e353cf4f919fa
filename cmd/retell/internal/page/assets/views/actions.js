// What a tap does: open a form, or make a move that needs none.

/** @import {Args, Body, Entry, Moved} from '../../contract.js' */
import { explain, read } from '../api.js';
import { h } from '../dom.js';
import { openForm, withoutDice } from '../forms/open.js';
import { outbox, send } from '../outbox.js';
import { look, table } from '../table.js';
import { changeList } from './changes.js';
import { closeDialog, say } from './overlay.js';

/**
 * Makes a move at once.
 * @param {string} verb
 * @param {Args} args
 * @param {(moved: Moved) => unknown} [then]
 */
export function act(verb, args, then) {
  if (outbox.state === 'sending') return;
  closeDialog();
  send(verb, args).then(then, (error) => say(explain(error)));
}

/**
 * Opens a move's form. Once it is made, the table shows it.
 * @param {string} verb
 * @param {Args} [start]
 */
export const begin = (verb, start) => openForm(verb, start, {
  then({ cards: [card] }) {
    if (card.secret) say([h('b', {}, 'Sealed. '), card.outcome ?? 'Only a GM who shows secrets can read it.']);
    if (card.outcome) location.hash = '';
    if (!location.hash) scrollTo(0, 0);
  },
});

/** @type {(lead: string, label: string, run: () => unknown) => (moved: Moved) => void} */
const report = (lead, label, run) => ({ changes }) => say([h('b', {}, lead), changes.length > 0 && changeList(changes.slice(0, 5))], { label, run });

/** Undoes the move that this page shows as the latest, and no other. */
export function undo() {
  const title = table.feed.find(({ move }) => move === table.live.tip)?.title;
  act('undo', { event: table.live.tip }, report(title ? `Undone: ${title}` : 'Undone.', 'Redo', redo));
}

export function redo() {
  act('redo', {}, report('Redone.', 'Undo', undo));
}

/** The most moves that a rewind's form names. */
const mostNamed = 6;

/**
 * Names the moves that a rewind takes back, since a note or a roll may have changed no sheet.
 * @param {number} to a move
 */
async function takenBack(to) {
  const { moves } = await read('feed', { limit: mostNamed + 1 });
  const last = moves.findIndex(({ move }) => move === to);
  const later = moves.slice(0, last < 0 ? mostNamed : last).filter(({ move }) => move > to);
  return later.length > 0 && h('div.stack', {}, h('p.label', {}, 'Taken back'),
    changeList(later.map(({ event, title }) => ({ subject: `e${event}`, text: title }))),
    last < 0 && later.length === mostNamed && h('p.hint', {}, '…and any others since that point.'));
}

/** @param {number} to a move */
export async function rewind(to) {
  const left = table.live.tip;
  openForm('rewind', { to: `e${to}` }, {
    lead: await takenBack(to).catch(() => null), // the form itself says so if the host is out of reach
    async then() {
      await look({ at: null });
      say('The game is rewound.', { label: 'Go back', run: () => rewind(left) });
    },
  });
}

const amended = report('Amended.', 'Undo', undo);

/** @param {Entry} entry */
export const remove = ({ event }) => openForm('amend', { event, remove: true }, { title: `Remove e${event}`, then: amended });

/**
 * Opens a move's own form as it was filled in, in the game as it then stood.
 * @param {Entry} entry
 */
export async function amend({ event, move, command, args }) {
  try {
    const { moves: [before] } = await read('feed', { before: move, limit: 1 });
    const at = `e${before.move}`, { game } = await read('status', { at });
    openForm(command, withoutDice(args), { title: `Amend e${event}`, amend: { event, at, game }, then: amended });
  } catch (error) {
    closeDialog();
    say(explain(error));
  }
}

/**
 * Says so when another seat changes the past, since moves then leave the feed.
 * @param {Body} event
 */
export function announce({ type, by, data }) {
  if (type !== 'timeline.rewound' || by === table.live.seat?.id) return;
  const deed = { undo: 'undid a move', redo: 'redid a move', amend: 'amended an earlier move' }[String(data.kind)] ?? 'rewound the game';
  say(`The GM ${deed}${data.reason ? `: ${data.reason}` : '.'}`, { label: 'Show', run: () => look({ all: true }) });
}
