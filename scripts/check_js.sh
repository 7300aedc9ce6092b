#!/usr/bin/env bash
# Lints and type-checks the browser table. With --write, it also formats and fixes what it can.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v npm >/dev/null; then
  echo "Checking the JavaScript needs Node 20 or later, with npm." >&2
  exit 1
fi
if [[ package.json -nt node_modules/.installed ]]; then
  npm install --no-package-lock --no-audit --no-fund --loglevel=error
  touch node_modules/.installed
fi
node_modules/.bin/biome check --error-on-warnings "$@"
node_modules/.bin/tsc
