# The figures of docs/benchmarks.md. The peers need Debian's fasttext and python3-sklearn.

.PHONY: bench bench-accuracy bench-speed bench-scale

bench: bench-accuracy bench-speed

bench-accuracy: data-folder
	go run ./bench/identify $(DATA) films shipped others

build/bench/fold0.takg:
	go run ./bench/identify $(DATA) films

bench-speed: build build/bench/fold0.takg
	$(MAKE) bench-web
	go run ./bench/identify $(DATA) speed

bench-scale: build
	go run ./bench/scale 10000 100000
