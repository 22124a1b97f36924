# The JavaScript package, its wasm modules and their tests.

NPM_BIN := node_modules/.bin
# Runs the TypeScript test files that follow it, one at a time.
NODE_TEST := node --import tsx --test --test-concurrency=1 --test-reporter=spec

.PHONY: web web-lint web-test chromium

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

web: node_modules/.package-lock.json

chromium:
	@test -n "$$CHROMIUM" || { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || { \
	  sudo=$$(test "$$(id -u)" = 0 || echo sudo); \
	  $$sudo apt-get update && $$sudo apt-get install -y --no-install-recommends chromium; }

web-lint: web
	$(NPM_BIN)/tsc
	$(NPM_BIN)/eslint .

web-test: web-lint chromium
