// Swaps a board in by changing only what differs. Drawing every card afresh takes a phone too
// long, and would interrupt focus and cards in flight.

/**
 * @param {ChildNode} old
 * @param {Node} fresh
 */
export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof HTMLElement && fresh instanceof HTMLElement && isSame(old, fresh))) {
    old.replaceWith(fresh.cloneNode(true));
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // The player opens and closes things.
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  const children = [...old.childNodes];
  fresh.childNodes.forEach((child, index) => {
    if (children[index]) patch(children[index], child);
    else old.append(child.cloneNode(true));
  });
  for (const extra of children.slice(fresh.childNodes.length)) extra.remove();
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function isSame(old, fresh) {
  return (
    old.nodeName === fresh.nodeName &&
    old.id === fresh.id &&
    old.dataset.card === fresh.dataset.card &&
    // A button never turns into another under a finger.
    (!old.matches(".button[name]") || old.getAttribute("value") === fresh.getAttribute("value"))
  );
}
