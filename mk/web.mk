# The JavaScript package, its wasm modules and their tests.

NPM_BIN := node_modules/.bin
NODE_TEST := node --test

.PHONY: web web-lint node-test web-test chromium firefox test-tools

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts

BUILD_PART := node jsbridge/build.ts
BUILD_SOURCES := node_modules/.package-lock.json $(wildcard jsbridge/*.ts) jsbridge/src/wasi.ts
GO_SOURCES := $(BUILD_SOURCES) go.mod $(shell find core internal wasm site/folder \
	\( -name testdata -o -name dist -o -name cmd \) -prune -o -type f ! -name '*_test.go' -print)
SCRIPTS := jsbridge/dist/films.takg

web: $(SCRIPTS) jsbridge/dist/takg.wasm jsbridge/dist/train.wasm build/wasm/page/tables.wasm wasm/cloudflare/dist/takg.wasm

$(SCRIPTS): $(BUILD_SOURCES) $(wildcard jsbridge/src/*) jsbridge/tsconfig.types.json site/films.takg
	$(BUILD_PART) scripts

jsbridge/dist/takg.wasm: $(GO_SOURCES)
	$(BUILD_PART) predictor

jsbridge/dist/train.wasm: $(GO_SOURCES)
	$(BUILD_PART) trainer

build/wasm/page/tables.wasm: $(GO_SOURCES)
	$(BUILD_PART) tables

wasm/cloudflare/dist/takg.wasm: $(GO_SOURCES)
	$(BUILD_PART) cloudflare

# The notices are committed, so that `go build` alone gives a program that has them.
build/notices: $(GO_SOURCES) $(wildcard core/cmd/takg/*.go)
	$(BUILD_PART) notices
	@mkdir -p build && touch $@

# Installs a Debian package.
apt-install = { sudo=$$(test "$$(id -u)" = 0 || echo sudo); \
	$$sudo apt-get update && $$sudo apt-get install -y --no-install-recommends $(1); }

chromium:
	@test -n "$$CHROMIUM" || { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || $(call apt-install,chromium)

# It waits for chromium, because apt runs one install at a time.
firefox: chromium
	@test -n "$$FIREFOX" || { command -v firefox-esr || command -v firefox; } >/dev/null || $(call apt-install,firefox-esr)

web-lint: $(SCRIPTS)
	$(NPM_BIN)/tsc --incremental --tsBuildInfoFile build/tsc.json
	$(NPM_BIN)/tsc -p site/src/sw
	$(NPM_BIN)/eslint .

TEST_TOOLS := jsbridge/test/tools/node_modules/.package-lock.json

$(TEST_TOOLS): jsbridge/test/tools/package-lock.json
	cd jsbridge/test/tools && npm ci --ignore-scripts

test-tools: $(TEST_TOOLS)

# A target for each file, so that they can run side by side. The slowest come first.
TOOL_TESTS := $(foreach name,bundlers install http browser,jsbridge/test/$(name).test.ts.run)
SIZE_TEST := jsbridge/test/size.test.ts.run
NODE_TESTS := $(filter-out $(TOOL_TESTS) $(SIZE_TEST),$(addsuffix .run,$(wildcard jsbridge/test/*.test.ts)))

%.test.ts.run: build
	$(NODE_TEST) $(basename $@)

$(TOOL_TESTS): chromium test-tools

node-test: $(NODE_TESTS)

web-test: $(TOOL_TESTS) $(SIZE_TEST) node-test
