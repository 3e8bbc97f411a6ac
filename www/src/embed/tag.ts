// The classic script `embed.js`. Its <snn-embed> makes a frame, so the host needs no CORS headers.

const site = (document.currentScript as HTMLScriptElement).src;

class EmbedElement extends HTMLElement {
  connectedCallback(): void {
    if (this.querySelector("iframe")) return;
    const address = new URL("embed/", site);
    for (const name of ["hide", "lock"]) {
      if (this.hasAttribute(name)) address.searchParams.set(name, this.getAttribute(name) ?? "");
    }
    const settings = [`figure=${this.getAttribute("figure")}`, this.getAttribute("set"), "v=1"];
    address.hash = this.getAttribute("link") ?? settings.filter(Boolean).join("&");
    const frame = document.createElement("iframe");
    Object.assign(frame, {
      src: address.href,
      title: this.title || "SNN Playground",
      allow: "fullscreen; microphone",
    });
    frame.style.cssText = "display: block; width: 100%; height: 640px; border: 0";
    this.replaceChildren(frame);
  }
}

if (!customElements.get("snn-embed")) {
  customElements.define("snn-embed", EmbedElement);
  addEventListener("message", ({ source, data }) => {
    for (const frame of document.querySelectorAll<HTMLIFrameElement>("snn-embed iframe")) {
      if (source === frame.contentWindow && typeof data?.snnHeight === "number")
        frame.style.height = `${data.snnHeight}px`;
    }
  });
}

export {};
