// An element that the site's style sheet reaches, and that tells the reader what went wrong.

import { html, LitElement, nothing, type TemplateResult } from "lit";
import { messageOf } from "./wasm.ts";

export function message(
  text: string | undefined,
  label: string,
  act: () => void,
): TemplateResult | typeof nothing {
  return text
    ? html`<div class="message" role="alert"><p>${text}</p><button type="button" @click=${act}>${label}</button></div>`
    : nothing;
}

export class View extends LitElement {
  protected notice: string | undefined;

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  tell(notice: string | undefined): void {
    this.notice = notice;
    this.requestUpdate();
  }

  /** Does something, and shows the result or the refusal. */
  attempt(task: () => unknown): void {
    (async () => task())().then(
      () => this.requestUpdate(),
      (error: unknown) => this.tell(messageOf(error)),
    );
  }

  /** The click also clears the last refusal. */
  button(label: string, act: () => unknown, look = ""): TemplateResult {
    const click = (): void => {
      this.notice = undefined;
      this.attempt(act);
    };
    return html`<button type="button" class=${look} @click=${click}>${label}</button>`;
  }

  protected noticeBar(): TemplateResult | typeof nothing {
    return message(this.notice, "Dismiss", () => this.tell(undefined));
  }
}

export const typed = (event: Event): string => (event.target as HTMLInputElement).value;
