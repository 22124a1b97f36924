# The figures of docs/queries.md, docs/recommendations.md and docs/papers/semantic-features.md. Each needs DATA=DIR.

.PHONY: bench-query check-query query-command

QUERY_TAKG := build/query/takg
DBPEDIA_MODEL := build/query/dbpedia.takg
MOVIELENS = --ratings $(DATA)/movielens/ratings.csv.gz --entities $(DATA)/movielens/movies.csv \
	--links $(DATA)/movielens/dbpedia-links.csv --graph $(DATA)/graphs/dbpedia-films.nt.gz

query-command: data-folder
	go build -o $(QUERY_TAKG) ./core/cmd/takg

check-query: query-command $(OXIGRAPH) node_modules/.package-lock.json
	$(QUERY_TAKG) query --graph $(DATA)/graphs/dbpedia-films.nt.gz -o $(DBPEDIA_MODEL)
	DATA=$(DATA) node bench/queries/agree.ts $(QUERY_TAKG) $(DBPEDIA_MODEL)

bench-query: check-query
	$(QUERY_TAKG) eval $(MOVIELENS) --facts year --plot docs/ratings.svg
	$(QUERY_TAKG) eval $(MOVIELENS)
	DATA=$(DATA) node bench/queries/newsgroups.ts $(QUERY_TAKG)
