// A form in its dialog: from the first tap to the host's answer.

/** @import {Args, Forecast, Json, Moved, Pool, Status} from '../../contract.js' */
/** @import {Child} from '../dom.js' */
import { ask, explain, isRefusal, patience } from '../api.js';
import { h, redraw } from '../dom.js';
import { outbox, rehearse, send } from '../outbox.js';
import { table } from '../table.js';
import { forecastTray } from '../views/dice.js';
import { closeDialog, openDialog, say } from '../views/overlay.js';
import { forms } from './catalogue.js';
import { consequences } from './changes.js';
import { Draft } from './draft.js';
import { Enquiry } from './enquiry.js';
import { group } from './fields.js';
import { amendmentReason } from './record.js';

/**
 * @typedef {object} Options
 * @property {string} [title]
 * @property {Child} [lead] is shown above the fields
 * @property {{event: number, at: string, status: Status, pools: Pool[]}} [amend]
 *   the move that this one is to replace, the point and the game before it, and its dice
 * @property {(moved: Moved) => unknown} [then]
 */

/** What was typed into forms that were closed unsent, so that a stray tap loses nothing. @type {Map<string, Map<string, Json>>} */
const unsent = new Map();

/** @type {(args: Args, names: string[]) => Args} */
const without = (args, names) =>
  JSON.parse(JSON.stringify(args, (name, value) => (names.includes(name) ? undefined : value)));

/** @param {Args} args */
export const withoutDice = (args) => without(args, ['dice', 'gm_dice', 'draw']);

class OpenForm {
  /** @type {Enquiry<Forecast>} */
  forecast = new Enquiry();
  /** @type {Enquiry<Moved>} */
  rehearsal = new Enquiry();
  problem = '';
  busy = false;
  /** The form as it was when its move was sent. @type {Child} */
  sent;
  /** What is typed about an amendment, beside the corrected move. @type {Map<string, Json>} */
  amendment = new Map();
  /** Whether the amendment has met a later move that is in its way, or may yet. */
  obstructed = false;

  /**
   * @param {string} verb
   * @param {Args} start
   * @param {Options} options
   */
  constructor(verb, start, options) {
    this.verb = verb;
    this.form = forms[verb];
    this.start = start;
    this.options = options;
    this.name = JSON.stringify([verb, start, options.amend?.event]);
    this.typed = unsent.get(this.name) ?? new Map();
    unsent.set(this.name, this.typed);
    this.isOpen = openDialog(options.title ?? this.form.title, () => this.view());
    /** @type {HTMLElement | null} */ (
      document.querySelector('dialog [autofocus]') ?? document.querySelector('dialog h2')
    )?.focus();
  }

  /** Works out the fields and the command from what has been typed, and asks the host what it has to. */
  draft() {
    const { amend } = this.options;
    const d = new Draft(amend?.status ?? table.live, this.start, this.typed, {
      forecast: this.forecast.answer,
      amending: amend?.pools,
    });
    const fields = [this.options.lead, this.form.fields(d)];
    let command = this.verb,
      { args } = d;
    const about = new Draft(d.status, {}, this.amendment);
    if (amend) {
      fields.push(amendmentReason(about));
      args = { event: amend.event, with: { command, args } };
      command = 'amend';
    }
    this.obstructed ||=
      command === 'amend' && (isRefusal(this.rehearsal.error, 'conflict') || Boolean(this.rehearsal.answer?.undrawn));
    const dropping =
      this.obstructed && group('drop', '', [about.flag('drop', 'Drop later moves that no longer stand')]);
    args = { ...args, ...about.args };
    const moment = [table.live.tip, table.line === 'offline'];
    if (this.form.forecast && !d.blocked && !d.unfinished && !this.sent) {
      const body = { command: this.verb, args: without(withoutDice(d.args), ['action', 'label']) };
      this.forecast.pose(JSON.stringify([body, moment]), async () =>
        (await ask('odds', { body, query: { at: amend?.at }, signal: patience() })).json(),
      );
    }
    const rehearsed = Boolean(amend || this.form.rehearsed);
    if (rehearsed && !d.blocked && !d.unfinished && !d.awaitsFaces && !this.sent) {
      this.rehearsal.pose(JSON.stringify([{ ...args, reason: '' }, moment]), () => rehearse(command, args));
    }
    return { d, fields, dropping, command, args, rehearsed };
  }

  /** @param {HTMLFormElement} element */
  async submit(element) {
    if (this.busy) return; // a double tap
    this.busy = true;
    this.problem = '';
    redraw();
    try {
      await Promise.all([this.forecast.settled, this.rehearsal.settled]);
      const { d, command, args, rehearsed } = this.draft();
      if (!this.isOpen() || d.blocked || !element.reportValidity()) return;
      if ((this.form.forecast && !this.forecast.answer) || (rehearsed && !this.rehearsal.answer)) {
        // Its problem is on show, and may have passed: ask once more.
        this.forecast.forget();
        this.rehearsal.forget();
        return;
      }
      this.sent = this.view(); // the move's own effects are not to change the form while it waits
      const moved = await send(command, args, d);
      unsent.delete(this.name);
      if (this.isOpen()) closeDialog();
      this.options.then?.(moved);
    } catch (error) {
      this.problem = explain(error, forms);
      if (!this.isOpen()) say(this.problem);
    } finally {
      this.busy = false;
      this.sent = undefined;
      redraw();
    }
  }

  /** @returns {Child} */
  view() {
    const waiting =
      outbox.state === 'unanswered' && 'No answer yet. This move is being sent again, and will be made only once.';
    if (this.sent) return [this.sent, waiting && h('p.problem', { role: 'alert' }, waiting)];
    const { d, fields, dropping, rehearsed } = this.draft();
    if (d.blocked) return h('p.scroll', {}, d.blocked);
    const error = this.forecast.error ?? this.rehearsal.error;
    const problem = this.problem || (!d.unfinished && error !== undefined && explain(error, forms));
    const outlook = rehearsed
      ? this.rehearsal.answer && consequences(this.rehearsal.answer)
      : this.forecast.answer?.odds && forecastTray(this.forecast.answer);
    const onsubmit = (/** @type {SubmitEvent & {target: HTMLFormElement}} */ event) => {
      event.preventDefault();
      this.submit(event.target);
    };
    const oninput = () => {
      this.problem = '';
      redraw();
    };
    return h(
      'form',
      { onsubmit, oninput },
      h('div.fields.scroll', {}, fields),
      h(
        'footer',
        { 'aria-busy': (this.forecast.pending || this.rehearsal.pending) && 'true' },
        d.faces,
        outlook,
        problem && h('p.problem', { role: 'alert' }, problem),
        dropping,
        h(
          'button.primary',
          { 'aria-disabled': this.busy && 'true' },
          this.options.amend ? 'Amend' : (this.form.submit ?? this.form.title),
        ),
      ),
    );
  }
}

/**
 * @param {string} verb
 * @param {Args} [start] arguments to fill in
 * @param {Options} [options]
 */
export const openForm = (verb, start = {}, options = {}) => void new OpenForm(verb, start, options);
