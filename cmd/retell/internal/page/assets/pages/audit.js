// The audit of one move: the verdict first, then the working.

/** @import {Audit} from '../../contract.js' */
import { h } from '../dom.js';
import { table } from '../table.js';
import { oddsBar, rolledPools } from '../views/dice.js';
import { icon } from '../views/icons.js';
import { download, viewAt } from '../views/menus.js';
import { copyButton } from './copy.js';
import { once, reading } from './reading.js';

const moods = { stands: 'good', taken_back: 'mixed', replaced: 'mixed', unsound: 'bad' };

/** @param {Audit} audit */
const report = ({ event, verdict, headline, notes, title, setting, pools, odds, rows }) => [
  h('section.panel.verdict', { class: moods[verdict] }, icon('shield'), h('h2', {}, headline)),
  notes.map((note) => h('p.panel.remark', {}, note.text, ' ', note.event > 0 && note.event !== event && h('a', { href: `#audit/${note.event}` }, `Audit e${note.event}`))),
  h('section.panel.stack', {},
    title && [h('h3', { dir: 'auto' }, title), h('p.hint', {}, setting)],
    pools.length > 0 && rolledPools(pools), odds && oddsBar(odds),
    h('dl.working', {}, rows.map(({ label, text, faces }) => [h('dt', {}, label), h('dd', {}, text, faces && h('code', {}, faces))]))),
  verdict !== 'unsound' && h('div.actions', {},
    copyButton('Copy for the chat', `audit/${event}`, { format: 'md' }),
    h('button', { onclick: () => download(`receipt/${event}`, ` e${event}.tlog-proof`) }, 'Save a receipt'),
    h('button', { onclick: () => viewAt(event) }, 'See the table here')),
];

/** @param {string} event */
export const view = (event) => h('div.page.stack', {},
  h('p', {}, h('a.button.bare', { href: '#' }, icon('back'), 'The table')),
  once(reading(`audit/${encodeURIComponent(event)}`, { secrets: table.lens.secrets }), report));
