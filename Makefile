# `make demo` serves the page, `make check` is for the inner loop, and `make test` runs everything.
# The targets that measure or retrain need the public data sets: DATA=DIR.

.DEFAULT_GOAL := build
.PHONY: build install demo check test lint go-test model builtin data-folder clean

include mk/*.mk

# Builds, tests and the linter share their compiled packages only if all have the same flags.
# gonum's assembly adds in another order than its Go does, so without noasm a browser would train another model.
export GOFLAGS := $(shell go env GOFLAGS) -trimpath -tags=noasm
GO_BUILD := -ldflags='-s -w'
LINT_VERSION := v2.16.0
LINT := build/golangci-lint-$(LINT_VERSION)/golangci-lint

build: web site build/notices
	go build $(GO_BUILD) -o bin/takg ./core/cmd/takg

install: web site build/notices
	go install $(GO_BUILD) ./core/cmd/takg

demo: build
	bin/takg serve

SIDE_BY_SIDE := --no-print-directory --jobs=$(shell getconf _NPROCESSORS_ONLN) $(if $(filter output-sync,$(.FEATURES)),--output-sync)

check:
	$(MAKE) $(SIDE_BY_SIDE) web-lint lint go-test node-test

test:
	$(MAKE) $(SIDE_BY_SIDE) --keep-going web-test go-test site-test lint web-lint tutorial-test

# Go embeds the page, so its tests and its linter wait until the build has written it.
# The seed makes the property tests draw the same cases each time.
go-test: build
	RAPID_SEED=1 go test ./...

$(LINT):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

# A native run skips the packages that build only for WebAssembly.
lint: $(LINT) build
	$(LINT) run ./...
	GOOS=wasip1 GOARCH=wasm $(LINT) run ./wasm/...
	GOOS=js GOARCH=wasm $(LINT) run ./wasm/...

data-folder:
	@test -d "$(DATA)/joshi" || { echo "Give DATA=DIR, the folder of data sets that docs/benchmarks.md describes." >&2; exit 1; }

# The viewers' texts are those of folds 1 to 9.
model: data-folder
	go run ./bench/identify $(DATA) tables
	go run ./core/cmd/takg train --about site/films.json --show year --prior votes --max-size 7.98MB $(FILM_TARGETS) \
	  --entities $(DATA)/joshi/films.csv --entities $(DATA)/film-facts/descriptions-2005-2009.csv \
	  --entities $(DATA)/film-facts/films-2010-2023.csv --entities $(DATA)/cinema/films.csv \
	  --entities $(DATA)/cinema/plots.csv.gz --entities $(DATA)/cinema/votes.csv --entities $(DATA)/cinema/openings.csv \
	  --graph $(DATA)/film-facts/facts-2005-2009.csv --graph $(DATA)/film-facts/facts-2010-2023.csv --graph $(DATA)/cinema/facts.csv \
	  --texts $(DATA)/joshi/reviews.csv.gz --background $(DATA)/joshi/background.csv.gz \
	  --texts build/bench/viewers.csv --texts build/bench/memories.csv --texts build/bench/absent.csv \
	  -o site/films.takg

# What is built into the trainer. The list of Chinese characters needs Debian's unicode-data.
builtin: data-folder
	go run ./bench/identify $(DATA) vectors han
	go run ./bench/identify $(DATA) builtin
	rm -f build/bench/shared-without-*

clean:
	git clean -fdX bin build jsbridge site wasm
