// Which page is open, which the address holds after its #, and how far it is scrolled.

import { redraw } from '../dom.js';
import { look } from '../table.js';

/** Returns the open page, which is "" for the table, and its argument. */
export const place = () => location.hash.slice(1).split('/');

let shownPage = place()[0];
/** Where the feed was left, so that an audit leads back to its roll. */
let feedScroll = 0;

addEventListener('hashchange', () => {
  const [page] = place();
  if (shownPage === '') feedScroll = scrollY;
  const returning = shownPage === 'audit' && page === '';
  shownPage = page;
  redraw();
  scrollTo(0, returning ? feedScroll : 0);
});

/** Opens the table at the top of its feed. */
export function showLatest() {
  feedScroll = 0;
  if (location.hash) location.hash = '';
  scrollTo(0, 0);
}

/**
 * Opens the scrubber.
 * @param {number} [event] the point to show, if not the present
 */
export function viewAt(event) {
  showLatest();
  look({ at: event ? `e${event}` : '' });
}
