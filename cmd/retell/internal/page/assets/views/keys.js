import { look, mayMove, table } from '../table.js';
import { begin } from './actions.js';
import { openMore, openMoves, openRoll } from './menus.js';

/** @type {Record<string, (() => unknown) | undefined>} */
const moveKeys = { r: openRoll, n: () => begin('note'), o: () => begin('oracle'), m: openMoves };

/** @type {Record<string, (() => unknown) | undefined>} */
const viewKeys = {
  '?': openMore,
  t: () => look({ at: table.lens.at === null ? '' : null }),
  escape: () => look({ at: null }),
};

/** Gives the table its keys. None of them makes a move by itself. */
export function listenToKeys() {
  addEventListener('keydown', (event) => {
    const dialog = document.querySelector('dialog'), modified = event.ctrlKey || event.metaKey, key = event.key?.toLowerCase();
    if (modified && key === 'enter') dialog?.querySelector('form')?.requestSubmit();
    if (dialog || modified || event.altKey || !table.live.head || table.ended || event.target instanceof HTMLSelectElement) return;
    const run = (mayMove() && moveKeys[key]) || viewKeys[key];
    if (!run) return;
    event.preventDefault();
    run();
  });
}
