// Where this copy of the site is.

export const FRONT_PAGE: string = new URL(document.documentElement.dataset.root ?? "./", location.href).href;

/** Whether the page is shown inside someone else's. */
export const IS_EMBEDDED: boolean =
  location.pathname.startsWith(new URL("embed/", FRONT_PAGE).pathname) ||
  new URLSearchParams(location.search).has("embed");
