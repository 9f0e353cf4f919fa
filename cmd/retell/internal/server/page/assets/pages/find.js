// Search. With nothing typed, it lists the people, places, things and threads.

/** @import {Known} from '../../contract.js' */
/** @import {Child} from '../dom.js' */
import { kindButtons } from '../dialogs/remember.js';
import { h, redraw } from '../dom.js';
import { isGM, mayMove, table } from '../table.js';
import { icon } from '../views/icons.js';
import { storyOf } from '../views/links.js';
import { hits } from './hits.js';
import { lookingBack } from './pickers.js';
import { once, reading } from './reading.js';

const unsearched = ' Secrets are searched only after Menu › Show secrets.';

/** What is in the box, and what it held when the typing last paused. Both outlast a visit to an audit. */
let typed = '';
let words = '';
let pause = 0;

function settle() {
  clearTimeout(pause);
  words = typed.trim();
  redraw();
}

/** @param {{target: HTMLInputElement}} event */
function oninput({ target }) {
  typed = target.value;
  clearTimeout(pause);
  pause = setTimeout(settle, 200);
}

/** @param {KeyboardEvent & {target: HTMLElement}} event */
function onkeydown(event) {
  event.stopPropagation(); // the table's own keys are letters too
  if (event.key !== 'Enter' || event.isComposing) return;
  if (matchMedia('(pointer: coarse)').matches) event.target.blur(); // a phone's keyboard hides the hits
  settle();
}

/** @param {Known} entry */
function shelfOf({ kind, closed }) {
  if (kind === 'thread') return closed ? 'Closed threads' : 'Open threads';
  return kind === 'person' ? 'People' : `${kind}s`;
}

/** @type {(entry: Known, i: number, all: Known[]) => Child} */
const listed = (entry, i, all) => [
  (i === 0 || shelfOf(all[i - 1]) !== shelfOf(entry)) && h('h3.label', {}, shelfOf(entry)),
  h(
    'a.entry',
    { href: storyOf(entry.name) },
    h('b', { dir: 'auto' }, entry.secret && icon('lock'), entry.name),
    h('span.hint', { dir: 'auto' }, entry.how ?? entry.lines?.[0].text),
  ),
];

/** @param {Known[]} entries */
const shelves = (entries) =>
  entries.length > 0 && h('nav.panel.entries', { 'aria-label': 'Entries' }, entries.map(listed));

/** @param {{entries: Known[]}} answer */
const everything = ({ entries }) =>
  shelves(entries) ||
  h(
    'p.empty',
    {},
    'People, places, things and threads gather here. Select a name in any text to add it, or type it above.',
  );

export function view() {
  const found = reading('entries', { words, secrets: table.lens.secrets, at: table.lens.at ?? '' });
  const entries = found.answer?.entries;
  if (!document.querySelector('.search') && !typed)
    setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector('.search'))?.focus());
  return h(
    'div.page.stack',
    { key: 'find' },
    h('input.search', {
      type: 'search',
      'aria-label': 'Find in the campaign',
      placeholder: 'A name, or any words',
      enterkeyhint: 'search',
      autocapitalize: 'off',
      dir: 'auto',
      value: typed,
      oninput,
      onkeydown,
    }),
    lookingBack(),
    words
      ? [
          shelves(entries?.slice(0, 6) ?? []),
          hits({ words }, `No match for “${words}”.${isGM() && !table.lens.secrets ? unsearched : ''}`),
          entries?.length === 0 && mayMove() && kindButtons(words),
        ]
      : once(found, everything),
  );
}
