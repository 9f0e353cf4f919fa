// The page that starts a host's first campaign.

/** @import {Invitation} from '../../contract.js' */
/** @import {Child} from '../dom.js' */
import { explain, request } from '../api.js';
import { h, redraw } from '../dom.js';
import { chip, group } from '../forms/draft.js';
import { notice } from '../views/frame.js';

const asked = { title: '', rules: 'hopes', dice: 'any' };
let problem = '', busy = false;

/** @param {string} token */
async function start(token) {
  if (busy) return;
  busy = true;
  const { title, rules, dice } = asked;
  try {
    const body = { title, rules, house_rules: dice === 'any' ? [] : [{ key: 'dice', value: dice }] };
    /** @type {Invitation} */
    const { link } = await (await request('', token, { body })).json();
    const { pathname, hash } = new URL(link);
    location.replace(pathname + hash);
  } catch (error) {
    [problem, busy] = [explain(error), false];
    redraw();
  }
}

/** @type {(name: 'rules' | 'dice', legend: string, options: Record<string, string>) => Child} */
const choice = (name, legend, options) => group(name, legend, Object.entries(options).map(([value, label]) =>
  chip({ value, label }, { type: 'radio', name, checked: asked[name] === value, oninput: () => (asked[name] = value) })));

/** @param {string} token from the link that serve printed */
export const startPage = (token) => notice('A new campaign', 'Every roll on the record, and every evening retold.',
  h('form.panel.fields', { oninput: redraw, onsubmit: (/** @type {Event} */ event) => [event.preventDefault(), start(token)] },
    h('label.field', {}, h('span', {}, 'Its title'), h('input', {
      name: 'title', required: true, autofocus: true, autocomplete: 'off', placeholder: 'Ashfall', value: asked.title,
      oninput: (/** @type {{target: HTMLInputElement}} */ event) => (asked.title = event.target.value),
    })),
    choice('rules', 'The game', { hopes: 'Hopes & Dreams', cosmic: 'COSMIC', both: 'Both' }),
    choice('dice', 'The dice', { any: 'Either kind', entered: 'Real dice', drawn: 'Drawn dice' }),
    problem && h('p.problem', { role: 'alert' }, problem),
    h('button.primary', {}, 'Start the campaign')));
