// A report that is a file of its own.

import { byId } from "../common/dom.js";
import { readAudit } from "./findings.js";
import { drawReport } from "./report.js";

const list = drawReport(byId("report"), readAudit(document));
addEventListener("popstate", () => list.show());
addEventListener("beforeprint", () => document.querySelector("details")?.setAttribute("open", ""));
