import "../theme.ts";
import "../offline/register.ts";
import "./answer.ts";
import "./compose.ts";
import "./mark.ts";
