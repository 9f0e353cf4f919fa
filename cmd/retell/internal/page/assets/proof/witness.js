// What this device has seen for itself, and its warnings when the host says otherwise.

/** @import {Body, Entry} from '../../contract.js' */
import { patience, read, Refusal } from '../api.js';
import { keep, recall } from '../device.js';
import { redraw } from '../dom.js';
import { table, watch } from '../table.js';
import { isExtension, readCheckpoint } from './checkpoint.js';
import { diceIn } from './cut.js';

const mostVerdicts = 100;

export const warnings = () => recall('warnings') ?? [];

/**
 * Puts up a warning, which stays until it is dismissed, also over a reload.
 * @param {string} title
 * @param {string} text
 * @param {boolean} grave it is proof of a fault, and not only a sign of one
 */
export function warn(title, text, grave) {
  keep('warnings', [...warnings().filter((warning) => warning.title !== title), { title, text, grave }]);
}

const rewritten = 'The host’s history has changed';

/** @param {string} title */
export function dismiss(title) {
  keep('warnings', warnings().filter((warning) => warning.title !== title));
  if (title === rewritten) keep('checkpoint', table.live.checkpoint);
  redraw();
}

/** @param {unknown} json */
const spellDice = (json) => diceIn(json).map(({ face, sides, source }) => `${face}/${sides} ${source}`).join();

/**
 * @param {number} move
 * @param {string} dice
 * @param {string} fault
 */
function judge(move, dice, fault) {
  keep('verdicts', [...(recall('verdicts') ?? []).filter((verdict) => verdict.move !== move).slice(-mostVerdicts), { move, dice, fault }]);
  if (fault) warn(`Do not trust the roll at e${move}`, `${fault} Tell the table.`, true);
}

/**
 * @param {Body[]} move one that this device asked for
 * @param {string} fault what is wrong with it, or ""
 */
export const recordVerdict = (move, fault) => judge(move[0].seq, spellDice(move.map((event) => event.data)), fault);

/** @param {Entry} entry */
export const verdictOn = (entry) => recall('verdicts')?.find(({ move }) => move === entry.move);

// The feed is the host's word too, so it has to show the dice that were checked.
function compareFeed() {
  for (const entry of table.feed) {
    const verdict = verdictOn(entry);
    if (verdict && !verdict.fault && verdict.dice !== spellDice(entry.lines)) {
      judge(entry.move, verdict.dice, 'The table shows other dice than those that this device checked.');
    }
  }
}

let extending = false;

// The kept checkpoint gives way only to one that provably extends it.
async function extendCheckpoint() {
  const kept = recall('checkpoint');
  if (!kept) keep('checkpoint', table.live.checkpoint);
  if (!kept || kept === table.live.checkpoint || extending) return;
  const { size } = readCheckpoint(kept);
  extending = true;
  try {
    const { checkpoint, proof } = await read('consistency', { from: size }, patience());
    if (isExtension(kept, checkpoint, proof)) return keep('checkpoint', checkpoint);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === 'conflict')) return; // the next reading tries again
  } finally {
    extending = false;
  }
  warn(rewritten, `Its log no longer starts with the ${size} events that this device saw. Ask the GM whether they went back to `
    + 'an older copy of the file. Before you dismiss this, save this device’s checkpoint from the menu: it is your proof.', true);
  redraw();
}

watch(() => {
  const key = recall('link')?.key;
  if (key && key !== table.live.key) table.ended = 'This host’s key is not the one in your link, so it may be another table. Ask the GM for a new link.';
  compareFeed();
  extendCheckpoint();
});
