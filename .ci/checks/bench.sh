#!/usr/bin/env bash
# Every benchmark runs, briefly. libhexa's robots get as far as plain ODE's, its ragdolls hold
# together twice as well as Bullet's, and its heap stands as high as ODE's pile. Times are not judged.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"

install_packages jq
"$root/bench/run" --brief --json | jq --slurp --raw-output '
    def named($scene; $engine): map(select(.scene == $scene and .engine == $engine))[0];
    def compare($scene; $within):
        (named($scene; "hexa").distance_m / named($scene; "ode").distance_m - 1) as $miss
        | if ($miss | fabs) <= $within then "\($scene): within \($within) of ODE"
          else error("\($scene): the distance differs from that on ODE by \($miss)") end;
    def compare_grounds:
        (named("mesh"; "hexa").distance_m / named("heightfield"; "hexa").distance_m - 1) as $miss
        | if ($miss | fabs) <= 0.02 then "mesh: within 0.02 of heightfield"
          else error("mesh: the distance differs from that on the heightfield by \($miss)") end;
    def compare_lanes($scene):
        (map(select(.scene == $scene and .engine == "hexa").distance_m) | .[0] / .[1] - 1) as $miss
        | if ($miss | fabs) <= 0.02 then "\($scene): within 0.02 of worlds"
          else error("\($scene): the distance differs from that in worlds by \($miss)") end;
    def compare_gaps($scene):
        (named($scene; "hexa").gap_mm / named($scene; "bullet").gap_mm) as $share
        | if $share <= 0.5 then "\($scene): at most half the gap of Bullet"
          else error("\($scene): the worst gap is \($share) of that on Bullet") end;
    def compare_heaps:
        (named("heap"; "hexa").height_m / named("pile"; "ode").height_m - 1) as $miss
        | if ($miss | fabs) <= 0.02 then "heap: within 0.02 of the height on ODE"
          else error("heap: the height differs from that on ODE by \($miss)") end;
    (.[] | select(.missing | not) | select((.us_per_step > 0) | not) | error("untimed: \(.)")),
    compare("flat", "heightfield", "batch"; 0.02),
    compare("push", "carry", "tow"; 0.05),
    compare_grounds,
    compare_heaps,
    compare_lanes("rough", "trot"),
    compare_gaps("ragdoll", "ragdolls")'
