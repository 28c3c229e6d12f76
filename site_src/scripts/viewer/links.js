import { Rig } from "./camera/rig.js";

/** @import { Presenter } from "./presenter.js" */

/** @type {Map<string, Link>} */
const named = new Map();

/** Views that share a camera. A view with no `link` has a nameless one to itself. */
export class Link {
  rig = new Rig();
  /** @type {Set<Presenter>} */
  members = new Set();

  /** @param {string | null} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {string | null} name
   * @param {Link} own the view's link so far, which it keeps when it is only moved in the page
   */
  static find(name, own) {
    return (name && named.get(name)) || (own.name === name ? own : new Link(name));
  }

  /** @param {Presenter} member */
  join(member) {
    this.members.add(member);
    if (this.name) named.set(this.name, this);
  }

  /** @param {Presenter} member */
  leave(member) {
    if (this.members.delete(member) && this.name && !this.members.size) named.delete(this.name);
  }

  /** Frame on the first view in the page that can, so the result does not depend on which loads first. */
  frame() {
    if (this.rig.bounds) return;
    const inOrder = [...this.members].sort((a, b) =>
      a.canvas.compareDocumentPosition(b.canvas) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
    );
    const focus = inOrder.find((member) => member.focus || member.expectsFocus)?.focus;
    if (focus) this.rig.frame(focus, inOrder.find((member) => member.reference)?.reference ?? null);
  }
}
