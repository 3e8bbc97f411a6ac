// A picture as text: what it shows, and its data.

import { html, nothing, type TemplateResult } from "lit";
import type { Listing } from "../../pkg/snn_wasm.js";
import { showDialog } from "../dialog.ts";

export function showTables(summary: string, listings: Listing[]): void {
  const table = ({ title, columns, rows, total }: Listing, index: number): TemplateResult =>
    html`<details ?open=${index === 0}>
      <summary>${title}</summary>
      <table>
        ${rows.length < total ? html`<caption>${rows.length} of its ${total} values, evenly spaced. The CSV export has all.</caption>` : nothing}
        <thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>
        <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
      </table>
    </details>`;
  showDialog("Data", () => html`<p>${summary}</p>${listings.map(table)}`);
}
