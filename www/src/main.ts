import "./theme.ts";
import "./exercise.ts";
import "./figure/element.ts";
import { followLinks } from "./figure/links.ts";

followLinks();
