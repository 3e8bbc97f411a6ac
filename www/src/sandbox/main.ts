import "../theme.ts";
import "../offline/register.ts";
import "../figure/element.ts";
import { reportHeight } from "../embed/height.ts";
import { IS_EMBEDDED } from "../site.ts";
import "./element.ts";

document.documentElement.classList.toggle("embedded", IS_EMBEDDED);
if (IS_EMBEDDED) reportHeight();
