#!/usr/bin/env bash
# Records each example, and has Khronos's validator read the recording.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

command -v npm >/dev/null || install_packages nodejs npm
build_targets all
work=$build/gltf
mkdir -p "$work"
if [[ ! -d $work/node_modules/gltf-validator ]]; then
    quietly npm install --prefix "$work" --no-audit --no-fund gltf-validator@2.0.0-dev.3.10
fi

rm -f "$work"/*.glb
for name in gallery walk show inspect crane taxi office playground devices; do
    "$build/examples/hexa-$name" --headless --seconds 4 --record "$work/$name.glb" >/dev/null
done
"$build/examples/hexa-tune" --headless --evaluations 20 --seconds 1 --record "$work/tune.glb" >/dev/null
"$build/examples/hexa-walk" --headless --seconds 1 --terrain rough:0.01:1 \
    --show contacts,joints,masses,sleep,gait --record "$work/overlays.glb" >/dev/null

cd "$work"
node - ./*.glb <<'END'
const { readFileSync } = require('fs');
const { validateBytes } = require('gltf-validator');

for (const file of process.argv.slice(2)) {
    validateBytes(new Uint8Array(readFileSync(file))).then(({ issues, info }) => {
        console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
        if (issues.numErrors + issues.numWarnings > 0 || info.animationCount !== 1) {
            console.log(info, issues.messages.slice(0, 10));
            process.exitCode = 1;
        }
    });
}
END
