package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"example.com/takg/internal/train/learn"
	"example.com/takg/internal/train/vectors"
)

// otherTasks are those outside the suite that the shared weights are fitted on.
func otherTasks() []task {
	snippets, held := read("joshi/reviews.csv.gz").where(func(row []string) bool { return row[len(row)-1] != "0" }).splitRuns()
	reviews, heldReviews := read("icecream/reviews.csv.gz").where(func(row []string) bool { return row[len(row)-1] != "0" }).splitRuns()
	films, products := read("joshi/films.csv"), read("icecream/products.csv")
	posts, heldPosts := read("newsgroups/posts.csv.gz").splitRuns()
	return []task{
		{"films, names", "films", films, table{}, held},
		{"films, some texts", "films", films, snippets.sample(4000), held},
		{"ice cream, names", "icecream", products, table{}, heldReviews},
		{"ice cream, some texts", "icecream", products, reviews.sample(1000), heldReviews},
		{"requests, names", "requests", read("suite/requests/entities.csv"), table{}, read("suite/requests/train.csv").sample(400)},
		{"newsgroups, descriptions", "newsgroups", read("newsgroups/labels.csv"), table{}, heldPosts.sample(250)},
		{"newsgroups, some texts", "newsgroups", read("newsgroups/labels.csv"), posts.sample(40), heldPosts.sample(250)},
	}
}

// justNames returns rows whose text is only a name.
func justNames(entities table, count int) (rows [][]string) {
	id, name := slices.Index(entities.header, "id"), slices.Index(entities.header, "name")
	year := slices.Index(entities.header, "year")
	for i, row := range entities.sample(count).rows {
		text := row[name]
		if i%3 == 0 {
			text = strings.ToLower(text)
		} else if i%3 == 1 && year >= 0 {
			text += " " + row[year]
		}
		rows = append(rows, []string{row[id], text})
	}
	return rows
}

// sentences has everyday sentences by subject.
var sentences = sync.OnceValue(func() map[string][]string {
	first := func(texts []string) (short []string) {
		for _, text := range texts {
			if sentence, _, _ := strings.Cut(text, ". "); len(sentence) > 12 && len(sentence) < 160 {
				short = append(short, sentence)
			}
		}
		return short
	}
	var gadgets []string
	for _, row := range read("suite/sentiment/train.csv").sample(2000).rows {
		gadgets = append(gadgets, row[0])
	}
	return map[string][]string{
		"gadgets": first(gadgets), "icecream": first(read("icecream/reviews.csv.gz").sample(2000).texts()),
		"requests": first(read("suite/requests/train.csv").texts()), "newsgroups": read("newsgroups/posts.csv.gz").sample(500).texts(),
	}
})

// offTopic returns texts that are about nothing in a catalogue.
func offTopic(catalogue string, count int) (texts []string) {
	subjects := map[string][]string{
		"abt-buy": {"icecream", "requests", "newsgroups"}, "amazon-google": {"icecream", "requests"}, "banking": {"icecream", "gadgets", "newsgroups"},
		"clinc": {"gadgets", "newsgroups"}, "icecream": {"gadgets", "requests", "newsgroups"}, "newsgroups": {"icecream", "requests"},
		"requests": {"icecream", "gadgets"},
	}[catalogue]
	if subjects == nil {
		subjects = []string{"gadgets", "icecream", "requests", "newsgroups"}
	}
	for i := range count {
		own := sentences()[subjects[i%len(subjects)]]
		texts = append(texts, own[i*31%len(own)])
	}
	return texts
}

// madeUpTasks are small catalogues with no texts, tested on sentences that mention in passing a name as people spell it, a maker, or words of a description.
func madeUpTasks() (tasks []task) {
	random := rand.New(rand.NewPCG(3, 3))
	var titles []string
	films := read("joshi/films.csv")
	for _, row := range films.rows {
		titles = append(titles, row[slices.Index(films.header, "name")])
	}
	for i := range 24 {
		t := task{name: "made up", entities: table{header: []string{"id", "name", "maker", "description"}}, test: table{header: []string{"entity", "text"}}}
		var names []string
		for len(names) < 4+i*i/4 {
			names = append(names, madeUpNames(random, titles)...)
		}
		slices.Sort(names)
		makers := make([]string, len(names))
		for j := range makers {
			makers[j] = coin(random)
		}
		// Every fifth name is left out, so that texts about it are about nothing.
		for j, name := range slices.Compact(names) {
			if j%5 != 4 {
				t.entities.rows = append(t.entities.rows, []string{name, name, []string{"", makers[random.IntN(len(makers))]}[i%2], describe(random, 10*min(i%3, 1))})
			}
		}
		for range 120 {
			name := names[random.IntN(len(names))]
			mention := respell(random, name)
			if row := t.entities.rows[random.IntN(len(t.entities.rows))]; row[2] != "" && random.IntN(3) == 0 {
				name, mention = row[0], []string{row[2], row[2] + " " + row[1]}[random.IntN(2)]
			}
			if other := nearMiss(random, name); random.IntN(4) == 0 && !slices.Contains(names, other) {
				name, mention = other, other
			}
			text := inPassing(random, mention)
			if row := t.entities.rows[random.IntN(len(t.entities.rows))]; row[3] != "" && random.IntN(5) == 0 {
				words := strings.Fields(row[3])
				random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
				name, text = row[0], inPassing(random, strings.Join(words[:2+random.IntN(3)], " the "))
			}
			t.test.rows = append(t.test.rows, []string{name, text})
		}
		tasks = append(tasks, t)
	}
	return tasks
}

// describe returns some ordinary words.
func describe(random *rand.Rand, words int) (description string) {
	for range words {
		description += vectors.English().Words.At(uint32(500+random.IntN(1+random.IntN(15_000)))) + " "
	}
	return strings.TrimSpace(description)
}

func coin(random *rand.Rand) string {
	var word strings.Builder
	for range 2 + random.IntN(3) {
		word.WriteString(string("bcdfghklmnprstvz"[random.IntN(16)]) + string("aeiou"[random.IntN(5)]))
	}
	return strings.ToUpper(word.String()[:1]) + word.String()[1:]
}

// smallTasks are a task's catalogue cut down to a few entities, as many users' are.
func smallTasks(t task) (tasks []task) {
	for _, size := range []int{4, 12, 36} {
		kept := map[string]bool{}
		for _, row := range t.test.sample(100 * size).rows {
			if len(kept) < size && !strings.Contains(row[0], "|") {
				kept[row[0]] = true
			}
		}
		isKept := func(row []string) bool { return kept[row[0]] }
		tasks = append(tasks, task{t.name, t.catalogue, t.entities.where(isKept), t.training.where(isKept), t.test.where(isKept).sample(100)})
	}
	return tasks
}

// madeUpNames returns a name, or a family of them.
func madeUpNames(random *rand.Rand, titles []string) []string {
	title, number := titles[random.IntN(len(titles))], 2+random.IntN(40)
	switch brand := coin(random); random.IntN(12) {
	case 10, 11:
		word := vectors.English().Words.At(uint32(5 + random.IntN(1+random.IntN(1+random.IntN(1000)))))
		return []string{strings.ToUpper(word[:1]) + word[1:]}
	case 0:
		return [][]string{{title, title + " II"}, {title, title + " II", title + " III"}, {brand, brand + "+"}, {brand, brand + " Mini"}}[random.IntN(4)]
	case 1:
		return []string{fmt.Sprint(brand, " ", number), fmt.Sprint(brand, " ", number+1), fmt.Sprint(brand, " ", number, " Pro")}[:1+random.IntN(3)]
	case 2, 7:
		code := strings.ToUpper(brand[:2])
		form := []string{code + "-%d0X", code + "%d5", code + "-" + strconv.Itoa(100*number) + "K%d", brand + " " + code + "%d"}[random.IntN(4)]
		return []string{fmt.Sprintf(form, number), fmt.Sprintf(form, number+1), fmt.Sprintf(form, number+2)}[:1+random.IntN(3)]
	case 3, 4:
		return []string{brand}
	case 5, 6:
		words := strings.Fields(title)
		return []string{brand + " " + words[len(words)-1]}
	}
	return []string{title}
}

// nearMiss makes the name of something else: it changes the last digit, or the first of two words.
func nearMiss(random *rand.Rand, name string) string {
	at := strings.LastIndexAny(name, "0123456789")
	if words := strings.Fields(name); at < 0 && len(words) == 2 && words[0] != "The" {
		return coin(random) + " " + words[1]
	} else if at < 0 {
		return name
	}
	return name[:at] + string('0'+(name[at]-'0'+1+byte(random.IntN(9)))%10) + name[at+1:]
}

func respell(random *rand.Rand, name string) string {
	switch random.IntN(12) {
	case 0, 1:
		if len(name) > 5 {
			return strings.ToLower(name)
		}
	case 2, 3:
		return learn.Mistype(name, random)
	case 4:
		return strings.NewReplacer(" III", " 3", " II", " 2", "-", " ").Replace(name)
	case 5:
		if strings.Count(name, " ") < 2 {
			return strings.NewReplacer(" ", "", "-", "").Replace(name)
		}
	case 6:
		if first, _, found := strings.Cut(name, " "); found && len(first) > 5 && !strings.HasSuffix(name, "I") {
			return first
		}
	case 7:
		if len(name) > 5 && !strings.ContainsAny(name, " -0123456789") {
			return name + []string{"en", "halter", "s"}[random.IntN(3)]
		}
	}
	return name
}

// inPassing puts a name into a sentence. Some sentences are enciphered, to stand for other languages.
func inPassing(random *rand.Rand, name string) string {
	own := sentences()[[]string{"gadgets", "icecream", "requests"}[random.IntN(3)]]
	sentence := strings.ToLower(own[random.IntN(len(own))])
	if alphabet := random.IntN(8); alphabet < 2 {
		sentence = strings.Map(func(r rune) rune {
			if r < 'a' || r > 'z' {
				return r
			}
			return []rune{'a', 'а'}[alphabet] + (r-'a'+7)%26
		}, sentence)
	}
	words := strings.Fields(sentence)
	words = words[:min(len(words), 2+random.IntN(20))]
	if random.IntN(4) > 0 {
		first := []rune(words[0])
		words[0] = string(unicode.ToUpper(first[0])) + string(first[1:])
	}
	return strings.Join(slices.Insert(words, random.IntN(len(words)+1), name), " ")
}
