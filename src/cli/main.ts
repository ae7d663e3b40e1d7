#!/usr/bin/env node
/** The entry of the `3pro` command. Under `ulimit -v`, nothing that starts WebAssembly may load before it is prepared. */
import { addressLimit } from "../common/machine.js";

const run = () => import("./program.js");
if (addressLimit() === Number.POSITIVE_INFINITY) run();
else import("./address-limit.js").then(({ runWithinAddressLimit }) => runWithinAddressLimit(run));
