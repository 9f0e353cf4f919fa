// What lies over the page: one dialog, and one toast.

/** @import {Child} from '../dom.js' */
import { h, redraw } from '../dom.js';
import { iconButton } from './icons.js';

/** @type {{title: string, body: () => Child, key: number} | undefined} */
let dialog;
let opened = 0, pressedOutside = false;

const element = () => document.querySelector('dialog');

/**
 * @param {string} title
 * @param {() => Child} body
 * @returns {() => boolean} reports whether this dialog is still the open one
 */
export function openDialog(title, body) {
  element()?.close(); // which hands the focus back to what opened it
  pressedOutside = false;
  const own = (dialog = { title, body, key: ++opened });
  redraw();
  element()?.showModal();
  return () => dialog === own;
}

export function closeDialog() {
  element()?.close();
  dialog = undefined;
  redraw();
}

/** @type {{text: Child, action?: {label: string, run: () => unknown}} | undefined} */
let toast;
let toastTimer = 0;

function clearToast() {
  toast = undefined;
  redraw();
}

/**
 * @param {Child} text
 * @param {{label: string, run: () => unknown}} [action]
 */
export function say(text, action) {
  toast = { text, action };
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, action ? 12_000 : 6000);
  redraw();
}

export function overlay() {
  const own = dialog, action = toast?.action;
  const onclose = () => dialog === own && closeDialog();
  return [
    h('div.toasts', { role: 'status' }, toast && h('div.toast.panel', { key: toastTimer },
      h('div', {}, toast.text), action && h('button', { onclick: action.run }, action.label), iconButton('close', 'Dismiss', clearToast))),
    own && h('dialog', {
      key: own.key, 'aria-label': own.title, onclose,
      onmousedown: (/** @type {Event} */ event) => void (pressedOutside = event.target === event.currentTarget),
      onclick: () => void (pressedOutside && onclose()),
    }, h('header', {}, h('h2', { tabindex: -1 }, own.title), iconButton('close', 'Close', closeDialog)), own.body()),
  ];
}
