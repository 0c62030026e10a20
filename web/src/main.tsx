import "./ui/theme.css";
import "./ui/controls.css";

import { render } from "preact";

import { Workbench } from "./shell/Workbench";

render(<Workbench />, document.getElementById("workbench") ?? document.body);
