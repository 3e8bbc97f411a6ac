// Playwright's global set-up.

import { serveSite } from "./site.ts";

export const PORT = 4871;

export default () => serveSite(PORT);
