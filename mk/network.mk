# The figures of docs/similarity.md. The peer needs Debian's python3-sklearn.

.PHONY: bench-network

SKLEARN_PYTHON ?= /usr/bin/python3

bench-network: data-folder
	go run ./core/internal/network/bench $(DATA)
	go build -o build/takg-network ./core/cmd/takg
	$(SKLEARN_PYTHON) bench/network.py build/takg-network $(DATA)
