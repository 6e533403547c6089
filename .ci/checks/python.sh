#!/usr/bin/env bash
# The Python package: lint and types, the tests that need more than Debian has, and installing it
# from a wheel, an sdist and a git URL.
set -euo pipefail
# shellcheck source=.ci/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
cd "$root"

if ! command -v micromamba >/dev/null; then
    echo "This check takes Gymnasium, Stable-Baselines3, Dask, ruff and mypy by micromamba." >&2
    exit 1
fi
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
conda=${HEXA_CONDA:-$out/conda}
[[ -d $conda ]] || quietly micromamba create -y -p "$conda" -c conda-forge python=3.12 numpy \
    gymnasium stable-baselines3 pytorch-cpu distributed pytest ruff mypy matplotlib-base
install_packages python3-numpy python3-mesonpy python3-pip python3-venv patchelf
build_targets all
export PYTHONDONTWRITEBYTECODE=1

# A fresh environment that has NumPy and the build back end from Debian, and none of this checkout.
walks_after_installing() {
    rm -rf "$out/venv"
    /usr/bin/python3 -m venv --system-site-packages --without-pip "$out/venv"
    quietly "$out/venv/bin/python" -m pip install --no-index --no-build-isolation "${@:2}"
    local robot=$root/examples/robots/simple.urdf
    [[ -z ${HEXA_SHARED:-} ]] || robot=$HEXA_SHARED/corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf
    (cd "$out" && env -u PYTHONPATH "$out/venv/bin/python" "$root/tests/python/installed.py" "$robot")
    echo "works: $1"
}

check_installs() {
    export CFLAGS=-O0 # it builds in half the time
    walks_after_installing "a git URL" "git+file://$root"
    git clone --quiet "$root" "$out/clone"
    (cd "$out/clone" && quietly /usr/bin/python3 -c "import mesonpy; mesonpy.build_sdist('$out')")
    quietly /usr/bin/python3 -m pip wheel --no-index --no-build-isolation --no-deps -w "$out" \
        --config-settings=setup-args=-Dwide_lanes=false "$out"/*.tar.gz
    walks_after_installing "a wheel that was made from an sdist" "$out"/*.whl
}

check_installs &
installs=$!
trap 'wait "$installs"; rm -rf "$out"' EXIT

mapfile -t files < <(git ls-files '*.py')
"$conda/bin/ruff" check --no-cache "${files[@]}"
"$conda/bin/ruff" format --no-cache --check "${files[@]}"
"$conda/bin/mypy" --cache-dir "$out/mypy" "$build/bindings/python/hexa" bindings/python/*.py examples/python \
    bench/python.py .ci/*.py docs/images/*.py
HEXA_SLOW=1 PYTHONPATH=$build/bindings/python "$conda/bin/python" -m pytest tests/python/test_gym.py \
    tests/python/test_examples.py -k 'gym or ppo or cluster'
"$conda/bin/python" .ci/samples.py "$build" docs/python.md
wait "$installs"
