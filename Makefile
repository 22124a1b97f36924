# `make demo` serves the page, and `make test` runs every check.
# The targets that measure or retrain need the public data sets: DATA=DIR.

.DEFAULT_GOAL := build
.PHONY: build install demo test lint go-test model data-folder clean

include mk/*.mk

# Builds, tests and the linter share their compiled packages only if all have the same flags.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath
GO_BUILD := -ldflags='-s -w'
LINT_VERSION := v2.15.0
LINT := build/golangci-lint-$(LINT_VERSION)/golangci-lint

build: web site
	go build $(GO_BUILD) -o bin/takg ./core/cmd/takg

install: web site
	go install $(GO_BUILD) ./core/cmd/takg

demo: build
	bin/takg serve

test: build
	$(MAKE) lint go-test web-test site-test

# The seed makes the property tests draw the same cases each time.
go-test:
	RAPID_SEED=1 go test ./...

$(LINT):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# A native run skips the packages that build only for WebAssembly.
lint: $(LINT)
	$(LINT) run ./...
	GOOS=wasip1 GOARCH=wasm $(LINT) run ./wasm/...
	GOOS=js GOARCH=wasm $(LINT) run ./wasm/...

data-folder:
	@test -d "$(DATA)/joshi" || { echo "Give DATA=DIR, the folder of data sets that docs/benchmarks.md describes." >&2; exit 1; }

model: data-folder
	go run ./core/cmd/takg train --about site/films.json --show year --max-size 3.5MB --discover contexts --rounds 1 \
	  $(FILM_TARGETS) \
	  --entities $(DATA)/joshi/films.csv --entities $(DATA)/film-facts/descriptions-2005-2009.csv \
	  --entities $(DATA)/film-facts/films-2010-2023.csv \
	  --graph $(DATA)/film-facts/facts-2005-2009.csv --graph $(DATA)/film-facts/facts-2010-2023.csv \
	  --texts $(DATA)/joshi/reviews.csv.gz --background $(DATA)/joshi/background.csv.gz \
	  -o site/films.takg

clean:
	git clean -fdX bin build jsbridge site wasm
