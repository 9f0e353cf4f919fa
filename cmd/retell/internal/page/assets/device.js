// What this device remembers between visits. Where the browser refuses storage, that is until the page closes.

/** @import {MoveRequest} from '../contract.js' */

/**
 * @typedef {{token: string, key: string}} Link
 * @typedef {{commitment: string, nonce: string, head: number, request?: MoveRequest, sides: number[]}} OpenCut
 *   a nonce that the host has seen, with its request for as long as that has no answer
 * @typedef {{event: number, dice: string, fault: string}} Verdict
 * @typedef {{title: string, text: string, grave: boolean}} Warning
 * @typedef {object} Kept
 * @property {Link} link
 * @property {OpenCut} cut
 * @property {Verdict[]} verdicts
 * @property {Warning[]} warnings
 * @property {string} checkpoint
 * @property {string} theme
 * @property {boolean} realDice
 */

/** The campaign in the page's address, or "". */
export const campaign = location.pathname.match(/\/c\/([^/]+)$/)?.[1] ?? '';

/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @param {keyof Kept} name
 * @param {string} [owner] a seat, for what is not the whole device's
 */
const slot = (name, owner = '') => ['retell', campaign, owner, name].join('/');

/**
 * @template {keyof Kept} Name
 * @param {Name} name
 * @param {string} [owner]
 * @returns {Kept[Name] | undefined}
 */
export function recall(name, owner) {
  const at = slot(name, owner);
  try {
    return JSON.parse(unstored.get(at) ?? (name === 'link' ? sessionStorage.getItem(at) : null) ?? localStorage.getItem(at) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @template {keyof Kept} Name
 * @param {Name} name
 * @param {Kept[Name] | null} value
 * @param {string} [owner]
 */
export function keep(name, value, owner) {
  const at = slot(name, owner), text = JSON.stringify(value);
  try {
    if (name === 'link') sessionStorage.setItem(at, text); // so two tabs can hold two seats
    localStorage.setItem(at, text);
  } catch {
    unstored.set(at, text);
  }
}

/**
 * Offers a file to be saved.
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Copies text, and reports whether it could. Plain HTTP has no clipboard API.
 * @param {string} text
 */
export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text).then(() => true, () => false);
  const box = Object.assign(document.createElement('textarea'), { value: text, className: 'unseen', readOnly: true });
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  (document.querySelector('dialog[open]') ?? document.body).append(box);
  box.select();
  const copied = document.execCommand('copy');
  box.remove();
  focused.focus();
  return copied;
}
