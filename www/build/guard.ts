// A classic script for every page, which explains why figures cannot run. Modules may never load there.

/** A WebAssembly module that does nothing but name the SIMD type. */
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

const CASES: [condition: string, explanation: string][] = [
  [
    'location.protocol=="file:"',
    "This page was opened as a file, and browsers then refuse to run its figures. Put its folder on any web server, or run “python3 -m http.server” in that folder and open http://localhost:8000.",
  ],
  [
    'self.origin=="null"',
    "The frame around this page is too strict for its figures. Its sandbox attribute must include allow-same-origin.",
  ],
  [
    `!(self.WebAssembly&&WebAssembly.validate(new Uint8Array([${SIMD}]))&&self.OffscreenCanvas)`,
    "This browser cannot run the figures: they need WebAssembly with SIMD, and drawing in workers. Use Safari 16.4, Firefox 114, Chrome 111 or newer, without a lockdown mode.",
  ],
];

const LOOK = "margin:0;padding:16px;background:#fde8ef;color:#1b1f27;font:16px/1.4 sans-serif";

export const GUARD: string = `<noscript><p style="${LOOK}">The figures need JavaScript.</p></noscript>
<p id="obstacle" role="alert" style="${LOOK}" hidden></p>
<script>(function(p){p.textContent=${CASES.map(([condition, text]) => `${condition}?${JSON.stringify(text)}:`).join("")}"";p.hidden=!p.textContent})(document.getElementById("obstacle"))</script>`;
