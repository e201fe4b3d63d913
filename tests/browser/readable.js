// Every piece of text that a page could show or speak, including what is hidden for now.
() => {
  const spoken = ["aria-label", "aria-valuetext", "aria-description", "title", "alt", "placeholder"];
  const found = new Set();
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) found.add(node.data);
    if (node.nodeType === Node.ELEMENT_NODE) {
      // A language's own name is in that language.
      if (node.matches("script, style, code, samp, body :not(#board)[lang]")) return;
      if (node.matches("noscript")) {
        return read(new DOMParser().parseFromString(node.textContent, "text/html").body);
      }
      for (const name of [...spoken, "hx-confirm"]) found.add(node.getAttribute(name));
      if (node.matches("[type=submit]:is(input)")) found.add(node.value);
      if (node.matches("meta:is([name=description], [property$=title], [property$=description])")) {
        found.add(node.content);
      }
      for (const side of ["::before", "::after"]) {
        found.add(/"(.*)"/.exec(getComputedStyle(node, side).content)?.[1]);
      }
    }
    (node.content?.childNodes ?? node.childNodes).forEach(read);
  };
  read(document.documentElement);
  return [...found].map((text) => text?.trim()).filter(Boolean);
}
