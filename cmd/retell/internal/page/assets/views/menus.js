/** @import {Args, Entry} from '../../contract.js' */
/** @import {Child} from '../dom.js' */
import { ask, explain } from '../api.js';
import { keep, recall, saveFile } from '../device.js';
import { h, redraw } from '../dom.js';
import { forms, shelvesOnOffer, verbsOnOffer } from '../forms/catalogue.js';
import { hint } from '../forms/draft.js';
import { isGM, look, mayMove, playsGame, table } from '../table.js';
import { act, amend, begin, redo, remove, rewind, undo } from './actions.js';
import { icon } from './icons.js';
import { offersAfter } from './next.js';
import { closeDialog, openDialog, say } from './overlay.js';

/** @type {(label: Child, onclick: () => unknown) => Child} */
const item = (label, onclick) => h('button', { onclick }, label);

/** @type {(label: string, run: () => unknown) => Child} */
const closing = (label, run) => item(label, () => [closeDialog(), run()]);

/** @type {(label: string, href: string) => Child} */
const link = (label, href) => h('a.button', { href, onclick: closeDialog }, label);

/** @type {(verb: string, start?: Args) => Child} */
const move = (verb, start) => item(forms[verb].title, () => begin(verb, start));

/** @type {(title: string, items: () => Child) => void} */
const openMenu = (title, items) => void openDialog(title, () => h('div.menu.scroll', {}, items()));

/** @type {(title: string, about: Args) => void} */
export const openMovesAbout = (title, about) => openMenu(title, () => verbsOnOffer(about).map((verb) => move(verb, about)));

const rolls = ['check', 'task', 'oppose', 'trait', 'roll'];

export function openRoll() {
  if (playsGame('cosmic')) openMenu('Roll', () => verbsOnOffer().filter((verb) => rolls.includes(verb)).map((verb) => move(verb)));
  else begin('check');
}

export const openMoves = () => openMenu('Moves', () => [
  isGM() && [item([icon('undo'), 'Undo'], undo), item([icon('redo'), 'Redo'], redo)],
  shelvesOnOffer().map(({ title, verbs }) => [h('h3.label', {}, title), verbs.map((verb) => move(verb))]),
]);

/** @param {number} event */
export function viewAt(event) {
  location.hash = '';
  look({ at: `e${event}` });
  scrollTo(0, 0);
}

/** The events whose moves can be kept out of recaps. */
const strikable = /^(note|oracle|dice|secret|check|task|opposed|trait\.used)/;

/** @param {Entry} entry */
export const openCardMenu = (entry) => openMenu(`e${entry.event}`, () => {
  const { event, secret, struck, wording } = entry;
  const ofGame = isGM() && !entry.table, standing = ofGame && !entry.rewound;
  return [
    h('p.whole', { dir: 'auto' }, entry.title),
    offersAfter(event, true),
    link('Audit', `#audit/${event}`),
    !entry.table && closing('See the table here', () => viewAt(event)),
    ofGame && secret && item('Reveal', () => begin('reveal', { event })),
    standing && entry.command in forms && item('Amend', () => amend(entry)),
    standing && event > 1 && item('Remove', () => remove(entry)),
    ofGame && entry.move !== table.live.tip && item('Rewind to here', () => rewind(entry.move)),
    ofGame && item('Bookmark', () => begin('bookmark', { at: `e${event}` })),
    standing && wording !== undefined && !secret && item('Reword for recaps', () => begin('reword', { event, text: wording })),
    standing && strikable.test(entry.type) && item(struck ? 'Restore to recaps' : 'Strike from recaps', () => act('strike', { event, restore: Boolean(struck) })),
  ];
});

export function applyTheme() {
  document.documentElement.dataset.theme = recall('theme') ?? 'auto';
}

/** @param {string} theme */
function setTheme(theme) {
  keep('theme', theme);
  applyTheme();
  redraw();
}

/**
 * Saves what a route answers, as a file.
 * @param {string} route
 * @param {string} ending of the file's name
 * @param {import('../api.js').Query} [query]
 */
export async function download(route, ending, query) {
  try {
    saveFile(`${table.live.game.title}${ending}`, await (await ask(route, { query })).blob());
  } catch (error) {
    say(explain(error));
  }
}

export const openMore = () => openMenu('Menu', () => {
  const { secrets, all } = table.lens, theme = recall('theme') ?? 'auto';
  return [
    closing('Timeline', () => [(location.hash = ''), look({ at: '' })]), link('Recap', '#recap'), link('Dice', '#dice'), link('Seats', '#seats'),
    h('h3.label', {}, 'Show'),
    closing(all ? 'The timeline only' : 'The whole log', () => look({ all: !all })),
    isGM() && closing(secrets ? 'Hide secrets' : 'Show secrets', () => look({ secrets: !secrets })),
    h('div.switch.whole', { role: 'group', 'aria-label': 'Colours' }, [['auto', 'Auto'], ['light', 'Light'], ['dark', 'Dark']].map(([value, label]) =>
      h('button', { 'aria-pressed': String(value === theme), onclick: () => setTheme(value) }, label))),
    h('h3.label', {}, 'Save'),
    closing('This device’s checkpoint', () => saveFile(`${table.live.game.title}.checkpoint`, new Blob([recall('checkpoint') ?? '']))),
    closing('The log, as an export', () => download('export', '.jsonl')),
    h('div.whole.wide-only', {}, hint(`Keys: ${mayMove() ? 'R roll · N note · O oracle · M moves · ' : ''}T timeline · Esc close · Ctrl+Enter send`)),
  ];
});
