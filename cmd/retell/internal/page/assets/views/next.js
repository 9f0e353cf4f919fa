// What the rules allow or require next, as buttons. They are only offers: the host decides each move.

/** @import {Owed, Roll} from '../../contract.js' */
/** @import {Child} from '../dom.js' */
import { h } from '../dom.js';
import { mayLevelUp } from '../forms/cosmic.js';
import { isFull } from '../forms/hopes.js';
import { isGM, mayMove, plays, table } from '../table.js';
import { act, begin } from './actions.js';

/** @type {(label: string, onclick: () => unknown) => Child} */
const offer = (label, onclick) => h('button.offer', { key: label, onclick }, label);

/** @type {(roll: Roll, kind: string, on: string) => boolean} */
const led = (roll, kind, on) => Boolean(roll.followed?.some((after) => after.kind === kind && after.on === on));

/** @param {Roll} roll */
const party = (roll) => [roll.roller, roll.opponent, ...(roll.helpers ?? [])];

/** @type {(name: string, deed: string) => string} */
const named = (name, deed) => (isGM() || table.live.seat.characters.length > 1 ? `${name}: take ${deed}` : `Take ${deed}`);

/**
 * @param {Roll} roll
 * @param {(id: string) => boolean} current
 */
function afterCheck(roll, current) {
  const { characters, tracks } = table.live.game, after = roll.id;
  const hindrances = characters
    .filter(({ id, status }) => roll.outcome !== 'success' && party(roll).includes(id) && plays(id) && status !== 'retired' && current(id) && !led(roll, 'hindrance.taken', id))
    .map(({ id, name }) => offer(named(name, 'a hindrance'), () => begin('hindrance.add', { who: id, after })));
  const marks = tracks.map((track) => {
    const wanted = track.kind === 'challenge' || track.kind === 'dream';
    const boxes = wanted ? roll.outcome !== 'failure' && roll.impact : roll.outcome !== 'success' && roll.cost;
    return isGM() && current('') && boxes && !isFull(track) && !led(roll, 'track.marked', track.id)
      && offer(`${track.name} +${boxes}`, () => act('track.mark', { track: track.id, after }));
  });
  return [...hindrances, ...marks];
}

/**
 * @param {Roll} roll
 * @param {(id: string) => boolean} current
 */
function afterD20(roll, current) {
  const { characters, npcs = [] } = table.live.game, after = roll.id;
  const loser = { miss: roll.roller, hit: roll.opponent }[roll.outcome];
  const conditions = characters
    .filter(({ id, status }) => id === loser && plays(id) && status === 'active' && current(id) && !led(roll, 'condition.taken', id))
    .map(({ id, name }) => offer(named(name, 'a Condition for 1 XP'), () => begin('condition.take', { who: id, after })));
  const blows = npcs
    .filter(({ id, overcome }) => isGM() && !overcome && (id === loser ? current(id) : roll.kind === 'trait.used' && current('')))
    .flatMap(({ id, name, resistances }) => [
      resistances.length > 0 && !led(roll, 'resistance.broken', id) && offer(`${name}: break a Resistance`, () => begin('npc.break', { who: id, after })),
      !led(roll, 'condition.taken', id) && offer(`${name}: give a Condition`, () => begin('condition.take', { who: id, after })),
    ]);
  return [...conditions, ...blows];
}

/**
 * Returns this seat's buttons for what may still follow a roll.
 * @param {number} event
 * @param {boolean} [evenIfStale] also for someone who has rolled again since
 */
export function offersAfter(event, evenIfStale) {
  const { rolls } = table.live, roll = rolls.find((one) => one.event === event);
  if (!roll || !mayMove()) return [];
  /** @param {string} id "" for anyone at all */
  const current = (id) => Boolean(evenIfStale) || rolls.findLast((one) => !id || party(one).includes(id)) === roll;
  return (roll.kind === 'check.rolled' ? afterCheck : afterD20)(roll, current).filter(Boolean);
}

/** @param {Owed} owed */
function settle({ kind, id, who, then }) {
  if (kind === 'shift' && isGM()) return then ? offer('End the scene', () => begin('scene.end')) : offer('Tell it', () => begin('shift', { track: who }));
  if (kind === 'close' && isGM()) return offer('Close it', () => begin('track.close', { track: id }));
  if (kind === 'shift' || kind === 'close' || !plays(id)) return null;
  const [label, verb] = { advance: ['Advance', 'advance'], trauma: ['Choose a Trauma', 'trauma'], retire: ['Retire', 'character.retire'] }[kind];
  return offer(label, () => begin(verb, { who: id }));
}

/** Lists what is owed, with a button wherever this seat can settle it. */
export function owedPanel() {
  const { owed, characters, session } = table.shown.game;
  /** @type {(text: string, button: Child) => Child} */
  const item = (text, button) => h('li', {}, h('span', {}, text), mayMove() && button);
  const ready = characters.filter((sheet) => session.open && sheet.status !== 'retired' && plays(sheet.id) && mayLevelUp(table.shown.game, sheet));
  const items = [
    ...owed.map((one) => item(one.text, settle(one))),
    ...ready.map(({ id, name }) => item(`${name} may level up as the session closes.`, offer('Level up', () => begin('levelup', { who: id })))),
  ];
  return items.length > 0 && h('section.panel.owed', {}, h('h2.label', {}, owed.length ? 'Owed' : 'Earned'), h('ul.stack', {}, items));
}
