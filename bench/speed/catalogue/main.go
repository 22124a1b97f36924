// Command catalogue writes the tables of a made-up catalogue into a folder, with 1,000 more texts for testing.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

func main() {
	log.SetFlags(0)
	texts, triples := flag.Int("texts", 10, "texts for each entity"), flag.Int("triples", 100, "triples for each entity")
	flag.Parse()
	entities, err := strconv.Atoi(flag.Arg(0))
	if err != nil || flag.NArg() != 2 || min(entities, *texts, *triples) < 1 {
		log.Fatal("usage: catalogue [-texts N] [-triples N] ENTITIES FOLDER")
	}
	check(os.MkdirAll(flag.Arg(1), 0o755))
	newWorld(entities, *triples).write(flag.Arg(1), *texts)
}

// A world has made-up words. Each entity has a name, neighbours, and words that its texts favour.
type world struct {
	random     *rand.Rand
	vocabulary *rand.Zipf
	neighbours [][]int32
}

func newWorld(entities, triples int) *world {
	random := rand.New(rand.NewPCG(1, 1))
	w := &world{random, rand.NewZipf(random, 1.1, 3, 200_000), make([][]int32, entities)}
	popularity := rand.NewZipf(random, 1.01, 1000, uint64(entities*triples/5))
	for e := range w.neighbours {
		w.neighbours[e] = make([]int32, triples)
		for i := range w.neighbours[e] {
			w.neighbours[e][i] = int32(popularity.Uint64())
		}
	}
	return w
}

func word(number int) string {
	var spelt []byte
	for ; number > 0 || len(spelt) < 4; number /= 60 {
		spelt = append(spelt, "bdfgklmnprtv"[number%12], "aeiou"[number%60/12])
	}
	return string(spelt)
}

// name has a first word that many share, and a second that few do.
func name(number int) string {
	capital := func(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
	return capital(word(number*7919%5003)+"x") + " " + capital(word(number/3)+"z")
}

func (w *world) title(entity int) string {
	return name(len(w.neighbours[0])*len(w.neighbours) + entity)
}

func (w *world) text(entity int) string {
	words := make([]string, 25)
	for i := range words {
		switch draw := w.random.IntN(100); {
		case draw < 1:
			words[i] = w.title(entity)
		case draw < 4:
			leading := (len(w.neighbours[entity]) + 4) / 5
			words[i] = name(int(w.neighbours[entity][w.random.IntN(leading)]))
		case draw < 12:
			words[i] = word(1000 + (entity*31+w.random.IntN(12)*104729)%150_000)
		default:
			words[i] = word(int(w.vocabulary.Uint64()))
		}
	}
	return strings.Join(words, " ")
}

// write also makes 1,000 new entities to add to a model, each with the neighbours of an old one.
func (w *world) write(folder string, texts int) {
	entities := len(w.neighbours)
	table := func(file, header string, from, to int, rows func(out *bufio.Writer, entity int)) {
		f, err := os.Create(filepath.Join(folder, file))
		check(err)
		out := bufio.NewWriter(f)
		fmt.Fprintln(out, header)
		for entity := from; entity < to; entity++ {
			rows(out, entity)
		}
		check(out.Flush())
		check(f.Close())
	}
	title := func(out *bufio.Writer, e int) { fmt.Fprintf(out, "e%d,%s\n", e, w.title(e)) }
	text := func(out *bufio.Writer, e int) { fmt.Fprintf(out, "e%d,%s\n", e, w.text(e)) }
	triples := func(out *bufio.Writer, e int) {
		const relations = 10
		for i, node := range w.neighbours[e%entities] {
			fmt.Fprintf(out, "e%d,%s,%s\n", e, word(i*relations/len(w.neighbours[0])), name(int(node)))
		}
	}
	table("entities.csv", "id,name", 0, entities, title)
	table("graph.csv", "subject,relation,object", 0, entities, triples)
	table("texts.csv", "entity,text", 0, texts*entities, func(out *bufio.Writer, i int) { text(out, i/texts) })
	table("test.csv", "entity,text", 0, 1000, func(out *bufio.Writer, _ int) { text(out, w.random.IntN(entities)) })
	table("new-entities.csv", "id,name", entities, entities+1000, title)
	table("new-graph.csv", "subject,relation,object", entities, entities+1000, triples)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
