/** @import {Change} from '../../contract.js' */
import { h } from '../dom.js';

/** @param {Change[]} changes */
export const changeList = (changes) => h('ul.changes', {},
  changes.length ? changes.map(({ subject, text }) => h('li', {}, h('b', {}, h('bdi', {}, subject), ': '), text)) : h('li', {}, 'No sheet or track changes.'));
