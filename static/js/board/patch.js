// Swaps a board in by changing only what differs. Drawing every card afresh takes a phone too
// long, and would interrupt focus and cards in flight.

export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!isSame(old, fresh)) return old.replaceWith(fresh.cloneNode(true));
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const children = [...old.childNodes];
  fresh.childNodes.forEach((child, index) => {
    if (children[index]) patch(children[index], child);
    else old.append(child.cloneNode(true));
  });
  for (const extra of children.slice(fresh.childNodes.length)) extra.remove();
}

function isSame(old, fresh) {
  return (
    old instanceof HTMLElement &&
    old.nodeName === fresh.nodeName &&
    old.dataset.card === fresh.dataset.card &&
    // A button never turns into another under a finger.
    (!old.matches(".button[name]") || old.value === fresh.value)
  );
}
