// The feed: each move as a card, the latest first.

/** @import {Entry, Line} from '../../contract.js' */
import { h } from '../dom.js';
import { verdictOn } from '../proof/witness.js';
import { isScrubbing, look, mayMove, showEarlier, table } from '../table.js';
import { act, begin, openCardMenu, tell } from './actions.js';
import { rolledPools } from './dice.js';
import { icon, iconButton } from './icons.js';
import { linked } from './links.js';
import { offerButton } from './steps.js';
import { boxes } from './tracks.js';

/** @type {Record<string, string>} */
const looks = {
  'note.written': 'note',
  'outcome.told': 'note',
  'story.shifted': 'shift',
  'dream.set': 'shift',
  'secret.sealed': 'minor',
  'session.started': 'minor chapter',
  'scene.started': 'minor chapter',
};

/**
 * @param {Entry} entry
 * @param {Line} line
 */
function drawLine(entry, line) {
  const { pools, track, mood, text } = line;
  if (pools) return rolledPools(pools, Boolean(entry.outcome));
  if (track) {
    return h(
      'div.marks',
      { class: track.kind },
      boxes(track.boxes, track.marked, track.from),
      h('bdi', {}, track.name),
      h('small', {}, `${track.marked}/${track.boxes}`),
      h('b', {}, track.note),
    );
  }
  if (!line.concludes) return h('p', { class: mood, dir: 'auto' }, text);
  return h(
    'p.outcome',
    { class: mood },
    h('b', {}, entry.outcome?.toUpperCase()),
    ' ',
    entry.meaning && h('span', {}, entry.meaning),
  );
}

/**
 * Says what this device found when it checked one of its own rolls.
 * @param {Parameters<typeof verdictOn>[0]} entry
 */
export function seal(entry) {
  const verdict = verdictOn(entry);
  if (verdict?.fault) return h('p.checked.bad', {}, `This roll fails this device’s check. ${verdict.fault}`);
  return verdict?.dice.includes('cut') && h('small.checked.good', {}, icon('shield'), 'Checked on this device');
}

// Each card's time is drawn at every keystroke, and toLocaleString would make a format anew for each.
const timeFormat = new Intl.DateTimeFormat([], { timeStyle: 'short' });
const dayFormat = new Intl.DateTimeFormat([], { day: 'numeric', month: 'short' });

/** @param {string} time */
function clock(time) {
  const then = new Date(time);
  const today = then.toDateString() === new Date().toDateString();
  return (today ? timeFormat : dayFormat).format(then);
}

/**
 * @param {Entry} entry
 * @param {string} style of its card
 */
function footer(entry, style) {
  const { event, by, time } = entry;
  const byline = !style.includes('minor') && [' · ', h('bdi', {}, by.name), ` · ${clock(time)}`];
  const audit = h(
    'a.button.bare',
    { href: `#audit/${event}`, 'aria-label': `Audit e${event}` },
    icon('shield'),
    'Audit',
  );
  return h(
    'footer',
    {},
    h('span', {}, `e${event}`, byline),
    style === 'rolled' && audit,
    iconButton('more', `More for e${event}`, () => openCardMenu(entry)),
  );
}

/** @type {(told: Entry, roll: Entry) => boolean} */
const follows = ({ then, rewound, secret }, roll) =>
  !rewound && !secret && (then?.roll === roll.event || then?.roll === roll.move);

/**
 * What came of a roll. Until the table has said, the latest rolls ask.
 * @param {Entry} roll
 */
function outcomes(roll) {
  const told = table.feed.filter((entry) => follows(entry, roll)).reverse();
  const recent = table.feed.slice(0, 8).includes(roll) && mayMove() && !roll.rewound;
  if (!told.length)
    return recent && h('div.actions', {}, h('button.offer.asks', { onclick: () => tell(roll) }, roll.asks));
  return told.map((entry) =>
    h(
      'div.then',
      { key: entry.event },
      h('p', { dir: 'auto' }, entry.then && linked(entry.then.text, entry.then.spans)),
      iconButton('note', `Change what happened, e${entry.event}`, () => openCardMenu(entry)),
    ),
  );
}

/**
 * What came of a roll needs no card of its own, unless the table has rolled again since.
 * @param {Entry} entry
 * @param {number} i
 * @param {Entry[]} all
 */
function hasCard(entry, i, all) {
  const roll = entry.then && all.slice(i).find(({ asks }) => asks);
  return !roll || !follows(entry, roll);
}

/** @param {Entry} entry */
function card(entry) {
  const { event, lines } = entry;
  const rolled = lines.some((line) => line.pools) && entry.outcome;
  const style = rolled ? 'rolled' : (looks[entry.type] ?? (lines.length > 1 || entry.outcome ? '' : 'minor'));
  const offers = mayMove() ? table.live.offers.filter((offer) => offer.event === event) : [];
  const classes = [
    style,
    rolled && lines.find((line) => line.concludes)?.mood,
    event > table.arrival && !isScrubbing() && 'fresh',
    entry.secret && 'secret',
    entry.struck && 'struck',
    entry.rewound && 'rewound',
  ];
  return h(
    'li.card.panel',
    { key: event, class: classes.filter(Boolean).join(' ') },
    h('h3', { dir: 'auto' }, entry.secret && icon('lock'), linked(entry.title, entry.spans)),
    lines.map((line) => drawLine(entry, line)),
    entry.rewound && h('p.aside', {}, 'Taken back: this is not on the timeline.'),
    entry.rulings?.map((ruling) => h('p.aside', { dir: 'auto' }, ruling)),
    table.shown.disputes.some(({ move }) => move === event) && h('p.mixed', {}, 'Disputed'),
    seal(entry),
    entry.asks && outcomes(entry),
    offers.length > 0 &&
      h(
        'div.actions',
        {},
        offers.map((offer) => offerButton(offer, { act, begin })),
      ),
    footer(entry, style),
  );
}

let spoken = '';

/** Tells a screen reader of the latest move. An open dialog silences the page, so the news waits until it closes. */
function news() {
  const [latest] = table.feed;
  if (latest?.event > table.arrival && !document.querySelector('dialog[open]'))
    spoken = [`e${latest.event}`, latest.title, latest.outcome, latest.meaning].filter(Boolean).join('. ');
  return h('p.unseen', { 'aria-live': 'polite' }, spoken);
}

export function feed() {
  return [
    table.lens.all &&
      h(
        'p.actions.hint',
        {},
        'This is the whole log, with what was taken back.',
        h('button', { onclick: () => look({ all: false }) }, 'Show the timeline only'),
      ),
    h('ol.stack.feed', { 'aria-label': 'Moves, the latest first' }, table.feed.filter(hasCard).map(card)),
    news(),
    table.hasEarlier && h('button', { onclick: showEarlier }, 'Earlier moves'),
  ];
}
