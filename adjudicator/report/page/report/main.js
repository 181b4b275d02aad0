// A report that is a file of its own.

import { byId } from "../common/dom.js";
import { readFinding } from "./findings.js";
import { showList } from "./list.js";
import { drawReport } from "./report.js";

const [rows, summary] = ["findings-data", "summary-data"].map((id) => {
  const data = byId(id);
  data.remove();
  return data.textContent ?? "";
});
const findings = rows.split("\n").filter(Boolean).map(readFinding);
drawReport({ ...JSON.parse(summary), findings });
addEventListener("popstate", showList);
addEventListener("beforeprint", () => document.querySelector("details")?.setAttribute("open", ""));
