// Tells the page that embeds this one how high it is.

export function reportHeight(): void {
  new ResizeObserver(() => {
    if (!document.querySelector("[presenting]"))
      parent.postMessage({ snnHeight: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
  }).observe(document.body);
}
