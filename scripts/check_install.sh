#!/usr/bin/env bash
# Installs from a built wheel and from a git URL, then plays every example and serves one,
# away from the checkout. PYTHON chooses the interpreter.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export ROUNDKEEPER_HOME=$scratch/home PIP_DISABLE_PIP_VERSION_CHECK=1

"${PYTHON:-python3}" -m venv env
env/bin/pip wheel -q --no-deps -w wheels "$checkout"
for source in wheels/*.whl "git+file://$checkout"; do
  env/bin/pip install -q -c "$checkout/constraints.txt" "$source"
  for example in $(env/bin/roundkeeper examples | cut -d' ' -f1); do
    env/bin/roundkeeper play "$example" --auto --seed 1 --json | tail -n 1 | grep -q '"state"'
  done
  env/bin/python "$checkout/scripts/check_serving.py"
  env/bin/pip uninstall -q -y roundkeeper
  echo "Installed, played and served from $source"
done
