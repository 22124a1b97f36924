# The figures of docs/benchmarks.md. The peers need Debian's fasttext and python3-sklearn.

.PHONY: bench bench-accuracy bench-speed bench-memory bench-typing

SKLEARN_PYTHON ?= /usr/bin/python3
OXIGRAPH := build/oxigraph/node_modules/oxigraph/package.json
SEARCH_PEERS := build/search/node_modules/minisearch/package.json

bench: bench-accuracy bench-speed

bench-accuracy: data-folder
	SKLEARN_PYTHON=$(SKLEARN_PYTHON) go run ./bench/identify $(DATA) suite matches refusals corrections unlabelled \
	  films variants shipped icecream newsgroups

$(OXIGRAPH):
	npm install --prefix build/oxigraph --no-save --no-package-lock --ignore-scripts oxigraph@0.5.11

$(SEARCH_PEERS):
	npm install --prefix build/search --no-save --no-package-lock --ignore-scripts minisearch@7.3.1 fuse.js@7.5.0

# It reads ROWS, ENTITIES, TEXTS and TRIPLES from the environment, where make puts the variables that it is given.
bench-speed: data-folder build chromium test-tools $(OXIGRAPH) $(SEARCH_PEERS)
	go build $(GO_BUILD) -o build/bench/ ./bench/speed/library ./bench/speed/catalogue
	SKLEARN_PYTHON=$(SKLEARN_PYTHON) node bench/speed/main.ts

bench-memory: data-folder build test-tools
	node --expose-gc bench/memory/node.ts
	node bench/memory/servers.ts

bench-typing: build chromium
	node bench/typing.ts
