# The page, and its tests in real browsers. They drive bin/takg, as a user would.

.PHONY: site site-test bench-builder

site: site/dist/sw.js

site/dist/sw.js: $(shell find site/src testdata/shop) site/build.ts jsbridge/dist/films.takg jsbridge/dist/takg.wasm jsbridge/dist/train.wasm build/wasm/page/tables.wasm
	node site/build.ts

SITE_TESTS := $(addsuffix .run,$(wildcard site/test/*.test.ts))

$(SITE_TESTS): firefox

site-test: $(SITE_TESTS)

bench-builder: data-folder build chromium
	node bench/builder/main.ts $(DATA)
