# The figures of docs/estimates.md.

.PHONY: bench-estimate

FILM_TARGETS := --target weekend_gross,per_screen --groups genre,released \
  --facts screens,budget,minutes,released,top_grossing_actors,oscar_actors,oscar_directors \
  --reference 'self=the movie' --reference 'self=this movie' --reference 'starredBy=the cast'
FILM_REVENUE = --about site/films.json $(FILM_TARGETS) --entities $(DATA)/joshi/films.csv \
  --texts $(DATA)/joshi/reviews.csv.gz --background $(DATA)/joshi/background.csv.gz

bench-estimate: data-folder build
	@mkdir -p build/estimate
	@echo "Validation: trained on 2005–07, tested on 2008"
	@bin/takg eval $(FILM_REVENUE) --split year --train 2005,2006,2007 --test 2008
	@echo "Trained on 2005–08, tested on 2009"
	@bin/takg eval $(FILM_REVENUE) --split year --test 2009 --plot build/estimate/2009.svg
	@echo "The same, by the thesis's recipe"
	@bin/takg eval $(FILM_REVENUE) --split year --test 2009 --estimator thesis
	@echo "Ice cream, five folds over products"
	@bin/takg eval --target rating --entities $(DATA)/icecream/products.csv --texts $(DATA)/icecream/reviews.csv.gz
