#!/bin/sh
# Builds the page, checks its scripts, drives it in Chromium, and runs the crossing tests and the
# manual's examples on its program under Node. It needs the build of `cmake/setup.sh test`.
set -eu
cd "$(dirname "$0")/../.."
command -v npm >/dev/null || cmake/setup.sh install npm
cmake/setup.sh page chromium
npm install --prefix tests/page --silent --no-package-lock

tools=tests/page/node_modules/.bin
$tools/eslint --config tests/page/eslint.config.js app/page tests/page
$tools/tsc --project tests/page
node --test tests/page/page.test.js

# `test` starts other programs, which WebAssembly cannot, so that one command stays native.
mkdir -p build/page/bin
cat >build/page/bin/stones <<END
#!/bin/sh
[ "\$1" != test ] || exec "$PWD/build/stones" "\$@"
exec node "$PWD/build/page/stones.js" "\$@"
END
chmod +x build/page/bin/stones
STONES_UNDER_TEST=$PWD/build/page/bin STONES_CROSSINGS=${STONES_CROSSINGS:-16} \
  ctest --test-dir build --parallel "$(nproc)" --output-on-failure -R 'app.(docs|.*crossing)'
