import "./theme.ts";
import "./exercise.ts";
import "./figure/element.ts";
import "./offline/register.ts";
import "./print.ts";
import { followLinks } from "./figure/links.ts";

followLinks();
