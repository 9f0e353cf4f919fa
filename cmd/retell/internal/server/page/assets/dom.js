// Views describe elements with h, and redraw brings the document into line with them. It changes
// only what differs, so focus, selection and half-typed text survive. A string only ever becomes a
// text node or an attribute's value: nothing here parses markup.

/**
 * @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Props
 * @typedef {{selector: string, props: Props, children: Child[]}} Tag
 * @typedef {Tag | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

/**
 * @param {string} selector a tag and its classes, such as "button.primary"
 * @param {Props} [props] attributes, handlers such as onclick, and a key that tells it from its siblings
 * @param {Child[]} children
 * @returns {Tag}
 */
export const h = (selector, props = {}, ...children) => ({ selector, props, children });

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/** @param {Tag | string | undefined} tag */
const identity = (tag) => (typeof tag === 'object' ? `${tag.selector} ${tag.props.key ?? ''}` : 'text');

/**
 * @param {Child} child
 * @param {(Tag | string)[]} into
 */
function flatten(child, into = []) {
  if (Array.isArray(child)) for (const each of child) flatten(each, into);
  else if (typeof child === 'number') into.push(String(child));
  else if (child) into.push(child);
  return into;
}

/**
 * @param {Element} parent
 * @param {Child} children
 */
function patchChildren(parent, children) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (let node = parent.firstChild; node; node = node.nextSibling) {
    const id = identity(drawn.get(node));
    if (!spare.get(id)?.push(node)) spare.set(id, [node]);
  }
  const wanted = flatten(children).map((tag) => ({
    tag,
    node: spare.get(identity(tag))?.shift() ?? create(parent, tag),
  }));
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  let next = parent.firstChild;
  for (const { tag, node } of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof tag === 'object') patch(/** @type {Element} */ (node), tag);
    else if (node.nodeValue !== tag) node.nodeValue = tag;
  }
}

/**
 * @param {Element} parent
 * @param {Tag | string} tag
 */
function create(parent, tag) {
  if (typeof tag === 'string') return document.createTextNode(tag);
  const [name] = tag.selector.split('.');
  return document.createElementNS(name === 'svg' ? 'http://www.w3.org/2000/svg' : parent.namespaceURI, name);
}

/**
 * @param {Element} element
 * @param {Tag} tag
 */
function patch(element, tag) {
  const classes = [...tag.selector.split('.').slice(1), tag.props.class].filter(Boolean).join(' ');
  /** @type {Props} */
  const props = { ...tag.props, class: classes || undefined };
  const was = drawn.get(element)?.props ?? {};
  drawn.set(element, { ...tag, props });
  for (const name of Object.keys({ ...was, ...props })) {
    const value = props[name];
    if (name.startsWith('on') || name === 'value' || name === 'checked') {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
    } else if (value === undefined || value === false) {
      if (was[name] !== value) element.removeAttribute(name);
    } else if (name !== 'key' && value !== was[name]) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  patchChildren(element, tag.children);
}

/** @type {() => Child} */
let view = () => [];

/** Draws the page again, at once. */
export function redraw() {
  patchChildren(document.body, view());
}

/**
 * Makes a view the whole page.
 * @param {() => Child} page
 */
export function mount(page) {
  view = page;
  redraw();
}

let busy = 0;

/**
 * Marks the page as busy until something is done.
 * @template Result
 * @param {Promise<Result>} work
 */
export function busyWith(work) {
  if (!busy++) document.body.setAttribute('aria-busy', 'true');
  return work.finally(() => --busy || document.body.removeAttribute('aria-busy'));
}
