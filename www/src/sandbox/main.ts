import "../theme.ts";
import "./element.ts";
