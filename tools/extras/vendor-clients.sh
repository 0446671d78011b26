#!/usr/bin/env bash
# Lints the scripts that run the vendors' clients, with the ESLint installed beside those.
set -euo pipefail

# shellcheck source=tools/setup/common.sh
source tools/setup/common.sh
export NODE_PATH=$SANDBOX_MATRIX_CACHE/vendor-clients/node_modules

cd fixtures/standin/vendor_clients
exec "$NODE_PATH/.bin/eslint" --max-warnings 0 .
