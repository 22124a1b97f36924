# The figures of docs/similarity.md. The peer needs Debian's python3-sklearn.

.PHONY: bench-network

bench-network: data-folder
	go run ./core/internal/network/bench $(DATA)
	$(SKLEARN_PYTHON) bench/network.py $(DATA)
