// An app on an iPhone's Home Screen shows a download full screen, with no way back. So there a file
// goes to the share sheet instead.

/** @param {string} url */
async function share(url) {
  const response = await fetch(url);
  const name = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  if (!name) return location.assign(url); // a refusal, or a request for the password
  const file = new File([await response.blob()], name, { type: "text/plain" });
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download: name,
    }).click();
  }
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest(
    "a[download][href^='/'], a[data-download]",
  );
  if (!(link instanceof HTMLAnchorElement && Reflect.get(navigator, "standalone"))) return;
  event.preventDefault();
  share(link.href).catch(() => {});
});
