// A form in its dialog: from the first tap to the host's answer.

/** @import {Args, Field, Form, Moved, Pool, Step} from '../../contract.js' */
/** @import {Child} from '../dom.js' */
import { explain, isRefusal, post, Refusal } from '../api.js';
import { busyWith, h, redraw } from '../dom.js';
import { checkLine, outbox, send } from '../outbox.js';
import { refresh, table } from '../table.js';
import { forecastTray } from '../views/dice.js';
import { closeDialog, openDialog, say } from '../views/overlay.js';
import { stepButton } from '../views/steps.js';
import { consequences } from './changes.js';
import { drawFields, toggle } from './controls.js';
import { Draft } from './draft.js';
import { Enquiry } from './enquiry.js';
import { group, hint } from './fields.js';
import { stepOnReturn } from './keys.js';
import { dicePart } from './pools.js';

/**
 * @typedef {object} Options
 * @property {string} [title]
 * @property {string} [button]
 * @property {() => Promise<Child>} [lead] is shown above the fields, and read again whenever the game moves on
 * @property {{holder: Step, at: string, pools?: Pool[]}} [amend]
 *   the amendment or dispute that holds this move, the point where it goes, and the dice of any move that it replaces
 * @property {boolean} [atOnce] it is sent as it opens, unless it needs faces or holds an earlier draft
 * @property {boolean} [unrehearsed] it changes nothing in the game, although its kind of move may
 * @property {(moved: Moved) => unknown} [then]
 * @property {(command: string, args: Args) => unknown} [begin] opens the form of a step that this one advises
 */

const unanswered = 'No answer yet. This move is being sent again, and will be made only once.';

/** @param {string} message */
const notSent = (message) => new Refusal({ code: 'stale', message });

/** The forms that a key opens are fetched ahead, so that no letter typed after the key is lost. @type {Map<string, Form>} */
export const readyForms = new Map();

/** The form whose move is on its way. @type {OpenForm | undefined} */
let sending;

class OpenForm {
  /** @type {Enquiry<Moved>} */
  rehearsal = new Enquiry();
  /** @type {Enquiry<Child[]>} */
  lead = new Enquiry();
  /** Why the last press made no move. @type {unknown} */
  problem;
  busy = false;
  /** Whether a later move has been in an amendment's way, or may be. It stays so, or its remedy would vanish once used. */
  obstructed = false;
  /** The arguments that were held back once, for naming a secret in public. */
  heldBack = '';
  /** The latest move when the form was opened or last pressed. */
  tip = table.live.tip;
  isOpen = () => false;

  /**
   * @param {string} command
   * @param {Args} start
   * @param {Options} options
   */
  constructor(command, start, options) {
    const { amend } = options;
    this.options = options;
    this.draft = new Draft(command, start, amend?.at);
    this.draft.purpose = { recorded: Boolean(amend?.pools), proposed: amend?.holder.command === 'dispute' };
    /** The move that is sent, which for an amendment holds the other. */
    this.outer = amend ? new Draft(amend.holder.command, amend.holder.args ?? {}) : this.draft;
    this.drafts = [...new Set([this.draft, this.outer])];
  }

  get enquiries() {
    return [...this.drafts.map((d) => d.enquiry), this.rehearsal, this.lead];
  }

  get rehearsed() {
    return this.outer.enquiry.answer?.rehearsed && !this.options.unrehearsed;
  }

  async open() {
    const ready = !Object.keys(this.draft.start).length && !this.draft.at && readyForms.get(this.draft.command);
    if (ready) this.draft.accept(ready);
    this.enquire();
    if (!ready) await this.settled();
    const unknown = this.drafts.find((d) => !d.enquiry.answer);
    if (unknown) {
      closeDialog();
      return say(explain(unknown.enquiry.error));
    }
    this.show();
    const { text, picks } = this.draft.filled;
    const element = document.querySelector('dialog')?.querySelector('form');
    const untouched = !Object.keys({ ...text, ...picks }).length;
    if (this.options.atOnce && element && untouched && !this.move().dice.awaitsFaces) await this.submit(element);
  }

  show() {
    this.isOpen = openDialog(this.options.title ?? this.draft.enquiry.answer?.title ?? '', () => this.view());
    /** @type {HTMLElement | null} */
    const first = document.querySelector('dialog [autofocus]') ?? document.querySelector('dialog h2');
    first?.focus();
  }

  async settled() {
    do await Promise.all(this.enquiries.map((enquiry) => enquiry.settled()));
    while (this.enquiries.some((enquiry) => enquiry.pending));
  }

  /** Reads the move from what is on show. */
  move() {
    const { draft, outer } = this;
    /** @param {Field} field */
    const shown = (field) => !field.remedy || this.obstructed;
    const own = draft.args(shown);
    const dice = dicePart(draft, own, this.options.amend?.pools);
    if (dice.draw) own[dice.draw] = true;
    const args = outer === draft ? own : { ...outer.args(shown), with: { command: draft.command, args: own } };
    return { command: outer.command, args, dice };
  }

  /** Asks the host for whatever has changed: the fields, and once they are filled in, what the move would do. */
  enquire() {
    if (this.draft.frozen) return;
    const { lead } = this.options;
    const moment = [table.live.tip, table.line === 'offline'];
    for (const d of this.drafts) d.enquire();
    if (lead) this.lead.pose(String(moment), async () => [await lead()]);
    const { command, args, dice } = this.move();
    const awaitsMove = this.draft !== this.outer && this.draft.unfinished();
    if (!this.rehearsed || !this.draft.enquiry.answer || awaitsMove || dice.awaitsFaces) return;
    // The reasons given change nothing, so what would happen is shown before they are typed.
    for (const { key, prose } of this.outer.fields) if (prose) Object.assign(args, { [key]: '…' });
    this.rehearsal.pose(JSON.stringify([args, moment]), () => post('moves', { command, args, dry_run: true }));
    this.obstructed ||= isRefusal(this.rehearsal.error, 'conflict') || Boolean(this.rehearsal.answer?.undrawn);
  }

  /** Returns why the host's answers do not let the move be sent, if that is so. */
  hindrance() {
    const refusal = this.draft.enquiry.answer?.refusal;
    return this.enquiries.find((enquiry) => enquiry.error)?.error ?? (refusal && new Refusal(refusal));
  }

  /**
   * Catches up with the host, and refuses if that changes what was on show at the press.
   * @param {HTMLFormElement} element
   */
  async confirm(element) {
    checkLine();
    const pressed = JSON.stringify(this.move().args);
    const { rehearsed } = this;
    if (rehearsed) await refresh();
    for (const enquiry of this.enquiries) enquiry.retry();
    this.enquire();
    await this.settled();
    if (!this.isOpen() || this.draft.enquiry.answer?.blocked || !element.reportValidity()) return false;
    const moved = this.tip !== table.live.tip;
    this.tip = table.live.tip;
    if (this.hindrance()) throw this.hindrance();
    if (rehearsed && moved)
      throw notSent('The game has moved on since you opened this. Look it over again, then confirm.');
    if (JSON.stringify(this.move().args) !== pressed)
      throw notSent('The form changed as you sent it. Look it over, then send it again.');
    return true;
  }

  /** @param {HTMLFormElement} element */
  async submit(element) {
    if (this.busy) return; // a double tap
    this.busy = true;
    this.problem = undefined;
    redraw();
    try {
      if (!(await this.confirm(element))) return;
      const { command, args, dice } = this.move();
      this.freeze(true);
      const moved = await send(command, args, {
        // A move that is held rolls nothing from this seat, so its nonce stays on the device.
        ...(!this.options.amend && { sides: dice.sides, more: dice.more, faces: dice.entered, draws: dice.draws }),
        drafts: this.drafts.map((d) => d.id),
        cautious: JSON.stringify(args) !== this.heldBack,
        isWatched: () => this.isOpen(),
      });
      if (this.isOpen()) closeDialog();
      this.options.then?.(moved);
    } catch (error) {
      this.problem = error;
      if (error instanceof Refusal && error.fault.field === 'secret') this.heldBack = JSON.stringify(this.move().args);
    } finally {
      this.busy = false;
      if (!this.draft.frozen && !this.isOpen())
        say('That was closed before it could be sent. Its form keeps what you typed.');
      if (this.problem) this.freeze(false);
      if (sending === this) sending = undefined;
      redraw();
      document.querySelector('dialog .problem')?.scrollIntoView({ block: 'nearest' });
    }
  }

  /** @param {boolean} frozen */
  freeze(frozen) {
    for (const d of this.drafts) d.frozen = frozen;
    if (frozen) sending = this;
  }

  /** Draws what the host says that the move would do. */
  outlook() {
    const { answer, error } = this.rehearsal;
    const form = this.draft.enquiry.answer;
    if (this.rehearsed) return answer && !error && consequences(answer);
    return form?.dice?.odds && forecastTray(form.dice);
  }

  /** @returns {Child} */
  view() {
    this.enquire();
    const { draft, outer } = this;
    const { begin = openForm } = this.options;
    const form = /** @type {Form} */ (draft.enquiry.answer);
    if (form.blocked) return h('p.scroll', {}, form.blocked);

    if (isRefusal(this.problem, 'offline') && table.line !== 'offline') this.problem = undefined;
    const { args, dice } = this.move();
    const publishes = JSON.stringify(args) === this.heldBack;
    const button = publishes ? 'Make it public' : (this.options.button ?? outer.enquiry.answer?.button);
    const problem = this.problem ?? (!draft.unfinished() && !draft.frozen && this.hindrance());
    const { field: fault, steps = [] } = problem instanceof Refusal ? problem.fault : {};
    const note =
      Boolean(problem) &&
      h(
        'div.problem',
        { role: 'alert' },
        explain(problem),
        h(
          'div.actions',
          {},
          steps.map((step) => step.command !== outer.command && stepButton(step, begin)),
        ),
      );
    const atField = !this.options.amend && draft.fields.some(({ key, remedy }) => key === fault && !remedy);
    const fields = h(
      'div.fields.scroll',
      {},
      this.lead.answer,
      form.notices.map(({ text, step }) => h('div.notice', {}, text, h('div.actions', {}, stepButton(step, begin)))),
      drawFields(draft, ({ key }) => atField && key === fault && note),
      dice.controls,
      outer !== draft && drawFields(outer, () => null),
      form.advice && hint(form.advice),
    );
    const footer = h(
      'footer',
      { 'aria-busy': this.enquiries.some((enquiry) => enquiry.pending) && 'true' },
      dice.faces,
      this.outlook(),
      !atField && note,
      this.obstructed &&
        group(
          'remedies',
          '',
          outer.fields.map((field) => field.remedy && toggle(outer, field)),
        ),
      draft.frozen && outbox.unanswered && h('p.problem', { role: 'alert' }, outbox.trouble || unanswered),
      h('button.primary', { 'aria-disabled': this.busy && 'true' }, draft.frozen ? 'On its way…' : button),
    );
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.submit(event.target);
    };
    const oninput = () => {
      this.problem = undefined;
      redraw();
    };
    return h('form', { onsubmit, oninput, onkeypress: stepOnReturn }, fields, footer);
  }
}

/** Shows the move that is on its way, if there is one, in place of whatever would start another. */
export async function showsPending() {
  if (sending) {
    sending.show();
    return true;
  }
  await outbox.answeredOrLate;
  if (!outbox.pending) return false;
  const isOpen = openDialog(outbox.pending.title, () =>
    h('div.scroll', {}, h('p.problem', { role: 'alert' }, outbox.trouble || unanswered)),
  );
  outbox.answered.then(() => isOpen() && closeDialog());
  return true;
}

/**
 * @param {string} command
 * @param {Args} [start] arguments to fill in
 * @param {Options} [options]
 */
export async function openForm(command, start = {}, options = {}) {
  if (!(await showsPending())) await busyWith(new OpenForm(command, start, options).open());
}
