// One life for a move: drafted, on its way, and then made or refused.
//
// A move that is on its way is kept on the device with its key, and sent until the host answers, also
// after a reload. Only one is on its way at a time. Its dice are believed only once they are checked.

/** @import {Args, Body, Moved} from '../contract.js' */
/** @import {OpenCut, Sent} from './device.js' */
import { explain, isRefusal, post, Refusal } from './api.js';
import { keep, recall } from './device.js';
import { redraw } from './dom.js';
import { replaceDrafts } from './drafts.js';
import { lateAfter } from './lateness.js';
import { diceIn, findFault, newValue } from './proof/cut.js';
import { dropLightWarnings, recordVerdict, warn } from './proof/witness.js';
import { moveOf, refresh, table, watch } from './table.js';
import { say } from './views/overlay.js';

export const outbox = {
  /** The move that is on its way. @type {Sent | undefined} */
  pending: undefined,
  /** Its answer is late, or a try has failed. */
  unanswered: false,
  /** What the host itself said of its failure, if it did. */
  trouble: '',
  /** @type {Promise<unknown>} */
  answered: Promise.resolve(),
  /** @type {Promise<unknown>} */
  answeredOrLate: Promise.resolve(),
};

/** The game has gone on without a move that is this many milliseconds old. It is then only asked after. */
const staleAfter = 10 * 60_000;

const replaced =
  'The host replaced its commitment after this device had sent its half of the dice, so that roll was not made. ' +
  'A restart of the host does that. If it keeps happening, the host may be passing over rolls that it does not like.';

/** @type {(code: string, message: string) => Refusal} */
const refusal = (code, message) => new Refusal({ code, message });

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const openCut = () => recall('cut', table.live.seat.id);

/** @param {OpenCut | null} cut */
const keepCut = (cut) => keep('cut', cut, table.live.seat.id);

/** Another tab of this seat may have a move on its way too. */
const allSent = () => recall('outbox', table.live.seat.id) ?? [];

/** @type {(sent: Sent, isPending: boolean) => void} */
function keepSent(sent, isPending) {
  const others = allSent().filter(({ request }) => request.key !== sent.request.key);
  keep('outbox', isPending ? [...others, sent] : others, table.live.seat.id);
}

/** @param {Pick<Sent, 'title' | 'time'>} sent */
export const nameOf = ({ title, time }) =>
  `“${title}” at ${new Date(time).toLocaleTimeString([], { timeStyle: 'short' })}`;

/** The move that was given up on. If it is sent again as it was, it is the same request. @type {Sent | undefined} */
let abandoned;

/** Stops sending a move that the host keeps failing at. */
export function giveUp() {
  abandoned = outbox.pending;
}

/**
 * Sends the same request until the host makes or refuses it. Its key makes that one move, however often it arrives.
 * @param {Sent} sent
 */
async function insist(sent) {
  for (let wait = 300; abandoned !== sent; wait = Math.min(2 * wait, 4000)) {
    const stale = Date.now() - sent.time > staleAfter;
    try {
      const moved = await post('moves', stale ? { ...sent.request, dry_run: true } : sent.request);
      if (!stale || moved.repeated) return moved;
      throw refusal('stale', 'It did not reach the host within ten minutes, so it was not sent again.');
    } catch (error) {
      // A host that fails or is crowded may have made the move all the same, on this try or an earlier one.
      if (error instanceof Refusal && error.status < 500 && error.status !== 429) throw error;
      outbox.trouble = error instanceof Refusal ? `No answer yet, and it is being sent again. ${explain(error)}` : '';
    }
    outbox.unanswered = true;
    redraw();
    await pause(wait);
  }
  throw refusal(
    'unknown-fate',
    'The host never said whether it made this move. Look at the table before you make it again.',
  );
}

/** @type {(sent: Sent, moved: Moved) => void} */
function recordMade(sent, moved) {
  /** @type {Body[]} */
  const move = moved.events.map((body) => JSON.parse(body));
  const cut = openCut();
  if (cut) keepCut(sent.cut && move[0].cut ? null : { ...cut, roll: undefined });
  replaceDrafts(sent.drafts);
  dropLightWarnings();
  const dice = diceIn(move.map((event) => event.data));
  if (table.live.seat.role === 'player' && (sent.sides.length || dice.length)) {
    recordVerdict(moved.cards[0].event, dice, findFault(sent.request, sent, move));
  }
}

/**
 * @param {Sent} sent
 * @param {() => boolean} isWatched reports whether the caller will show a refusal. Any other stays up as a warning.
 */
async function settle(sent, isWatched) {
  try {
    const moved = await insist(sent);
    recordMade(sent, moved);
    return moved;
  } catch (error) {
    const late = error instanceof Refusal && error.fault.field === 'answers'; // its call has changed, or is answered
    const told = sent.cut && !late && isRefusal(error, 'conflict') ? refusal('conflict', replaced) : error;
    if ((late || abandoned === sent) && sent.cut) keepCut({ ...sent.cut, roll: undefined }); // it may have been rolled
    const fate = abandoned === sent ? 'may not have been made' : 'was not made';
    if (!isWatched())
      warn(`${nameOf(sent)} ${fate}.`, explain(told), false, {
        command: sent.request.command,
        args: sent.request.args,
      });
    throw told;
  } finally {
    keepSent(sent, false);
    await refresh();
    Object.assign(outbox, { pending: undefined, unanswered: false, trouble: '' });
    afterReading();
    redraw();
  }
}

/** @type {typeof settle} */
function deliver(sent, isWatched) {
  outbox.pending = sent;
  keepSent(sent, true);
  if (sent.cut) keepCut(sent.cut); // the nonce stands for the next try too, so a refusal gains the host no new roll
  const moved = settle(sent, isWatched);
  const late = pause(lateAfter).then(() => {
    outbox.unanswered ||= outbox.pending === sent;
    redraw();
  });
  outbox.answered = moved.catch(() => {});
  outbox.answeredOrLate = Promise.race([outbox.answered, late]);
  redraw();
  return moved;
}

/** Refuses while no move can be sent. */
export function checkLine() {
  if (outbox.pending) throw refusal('busy', 'Your last move is still on its way. Wait for it, then try again.');
  if (table.line === 'offline')
    throw refusal(
      'offline',
      table.trouble || 'You are offline, so nothing was sent. Try again once the table is back.',
    );
}

/**
 * Makes a move. It rejects with a Refusal, and otherwise waits for as long as it takes.
 * @param {string} command
 * @param {Args} args
 * @param {Partial<Pick<Sent, 'sides' | 'more' | 'faces' | 'drafts'>> & {draws?: boolean, cautious?: boolean, isWatched: () => boolean}} form
 */
export async function send(command, args, { sides = [], more, faces = [], drafts = [], draws, cautious, isWatched }) {
  checkLine();
  const was = abandoned;
  abandoned = undefined;
  if (was?.request.command === command && JSON.stringify(was.request.args) === JSON.stringify(args)) {
    const moved = await deliver({ ...was, time: Date.now(), drafts }, isWatched);
    if (moved.repeated) say(`${nameOf(was)} had been made, so it was not made again.`);
    return moved;
  }
  const request = { command, args, key: newValue().slice(0, 32), cautious };
  const sent = { request, title: moveOf(command)?.title ?? command, time: Date.now(), sides, more, faces, drafts };
  const { commitment, head } = table.live;
  if (!commitment || !draws) return deliver(sent, isWatched);
  const open = openCut();
  const nonce = open?.commitment === commitment ? open.nonce : newValue();
  const cut = { commitment, nonce, head, roll: nameOf(sent) };
  return deliver({ ...sent, request: { ...request, commitment, nonce }, cut }, isWatched);
}

/** The moves that were on their way when this page opened. @type {Sent[] | undefined} */
let inherited;

function afterReading() {
  if (outbox.pending) return;
  inherited ??= allSent();
  const sent = inherited.shift();
  if (sent)
    return void deliver(sent, () => false).then(
      () => say(`${nameOf(sent)} was made.`),
      () => {},
    );
  // Accounts for a commitment that is gone while its nonce is out.
  const open = openCut();
  if (!open || allSent().length || table.live.head <= open.head || table.live.commitment === open.commitment) return;
  keepCut(null);
  if (open.roll) warn(`${open.roll} was not made.`, replaced, false);
}

watch(afterReading);
