// Changing the past: undo, redo, amend, insert and strike.

/** @import {Options} from '../forms/open.js' */
/** @import {Body, Entry, Moved, Step} from '../../contract.js' */
import { explain, patience, read } from '../api.js';
import { h } from '../dom.js';
import { changeList } from '../forms/changes.js';
import { openForm, showsPending } from '../forms/open.js';
import { isGM, isScrubbing, look, moveOf, table } from '../table.js';
import { closeDialog, openDialog, say } from '../views/overlay.js';
import { act } from './moves.js';

/** The most changes that a toast lists. */
const mostChanges = 5;

/**
 * Says what a move changed, and offers the way back until another move follows it.
 * @param {string} lead
 * @param {Moved} moved
 * @param {string} label
 * @param {() => unknown} run
 */
const report = (lead, { changes }, label, run) =>
  say([h('b', {}, lead), changes.length > 0 && changeList(changes.slice(0, mostChanges))], {
    label,
    run,
    tip: table.live.tip,
  });

/**
 * Returns the rewind that an undo, a redo or an amendment starts with.
 * @type {(moved: Moved) => Body}
 */
const rewindOf = ({ events }) => JSON.parse(events[0]);

/** @param {number} move */
const titleOf = (move) => table.feed.find((entry) => entry.move === move)?.title ?? `the move at e${move}`;

/**
 * Undoes one move or amendment, and no other: the host refuses if it is no longer the latest.
 * @param {number} event
 */
function takeBack(event) {
  const title = titleOf(event);
  act('undo', { event }, (moved) =>
    report(`Undone: ${rewindOf(moved).data.whole ? 'the amendment' : title}`, moved, 'Redo', redo),
  );
}

/** What is done to a move, and is no part of the timeline. */
const remarks = ['strike', 'reword', 'reveal', 'bookmark', 'dispute', 'settle'];

/** Undoes the move that this page shows as the latest. If that is not the last thing done, it asks first. */
export async function undo() {
  const { tip } = table.live;
  if (await showsPending()) return;
  const [last] = await read('feed', { all: true, limit: 1 }, patience()).then(
    ({ moves }) => moves,
    () => [], // then the undo is not sent either, and says why
  );
  const rewound = last?.command === 'rewind';
  if (!rewound && (!remarks.includes(last?.command) || last.amends)) return takeBack(tip);
  const reason = rewound ? 'Undo would go further back' : 'That is no move of the game, so Undo would leave it';
  openDialog('Undo', () =>
    h(
      'div.scroll.stack',
      {},
      h('p', {}, `${last.title}. ${reason}, and take back this:`),
      h('p', {}, h('b', { dir: 'auto' }, titleOf(tip))),
      rewound && h('button', { onclick: redo }, 'Cancel the rewind instead'),
      last.command === 'strike' &&
        h(
          'button',
          { onclick: () => strike(Number(last.args.event), !last.args.restore) },
          last.args.restore ? 'Strike it again instead' : 'Restore it to recaps instead',
        ),
      h('button.primary', { onclick: () => takeBack(tip) }, 'Undo that move'),
    ),
  );
}

export function redo() {
  act('redo', {}, (moved) => {
    const { seq, data } = rewindOf(moved);
    const [title, event] = data.whole ? ['the amendment', seq] : [titleOf(Number(data.to)), Number(data.to)];
    report(`Redone: ${title}`, moved, 'Undo', () => takeBack(event));
  });
}

/** @type {(event: number, restore: boolean) => unknown} */
export const strike = (event, restore) =>
  act('strike', { event, restore }, ({ cards: [{ title }] }) =>
    say(`${title}.`, { label: 'Undo', run: () => strike(event, !restore) }),
  );

/** @param {Moved} moved */
export async function amended(moved) {
  if (isScrubbing()) await look({ at: null }); // its point may now lie on the timeline that was left
  report('Amended.', moved, 'Undo', () => takeBack(rewindOf(moved).seq));
}

/** @param {Entry} entry */
export const remove = ({ event }) =>
  openForm('amend', { event, remove: true }, { title: `Remove e${event}`, button: 'Remove it', then: amended });

/** @param {Entry} entry */
export const mayAmend = (entry) => isGM() && !entry.table && !entry.rewound && Boolean(moveOf(entry.command));

/**
 * Opens a move's own form as it was filled in, in the game as it then stood.
 * @param {Entry} entry
 * @param {Step} holder the amendment or the dispute that is sent
 * @param {Options} options
 */
export async function correct({ move, command, args, lines }, holder, options) {
  try {
    const {
      moves: [before],
    } = await read('feed', { before: move, limit: 1 }, patience());
    const pools = lines.flatMap((line) => line.pools ?? []);
    await openForm(command, args, { ...options, amend: { holder, at: `e${before.move}`, pools } });
  } catch (error) {
    closeDialog();
    say(explain(error));
  }
}

/** @param {Entry} entry */
export const amend = (entry) =>
  correct(entry, { command: 'amend', args: { event: entry.event } }, { title: `Amend e${entry.event}`, then: amended });

/**
 * Opens the form of a forgotten move, in the game as it stood after another.
 * @type {(verb: string, event: number) => Promise<void>}
 */
export const insert = (verb, event) =>
  openForm(
    verb,
    {},
    {
      title: `${moveOf(verb)?.title}, after e${event}`,
      button: 'Insert it',
      amend: { holder: { command: 'amend', args: { event, insert: true } }, at: `e${event}` },
      then: amended,
    },
  );
