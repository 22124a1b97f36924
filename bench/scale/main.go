//go:build unix

// Command scale trains on generated catalogues, to show how time and memory grow.
// Each argument is a number of entities. Each entity has 10 texts and 100 triples.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"example.com/takg/bench/stopwatch"
	"example.com/takg/core"
	"example.com/takg/core/model"
)

const scratch = "build/bench/scale-"

func main() {
	log.SetFlags(0)
	check(os.MkdirAll("build/bench", 0o755))
	for _, argument := range os.Args[1:] {
		entities, err := strconv.Atoi(argument)
		check(err)
		w := newWorld(entities)
		w.write()
		lap := stopwatch.Run(exec.Command("bin/takg", "train", "--entities", scratch+"entities.csv",
			"--graph", scratch+"graph.csv", "--texts", scratch+"texts.csv", "-o", scratch+"model.takg"))
		fmt.Printf("%d entities, %d texts, %d triples: trained in %.0f s and %d MB", entities, 10*entities, 100*entities, lap.Seconds, lap.Megabytes)
		w.predict()
	}
}

// A world has made-up words. Each entity has a name, neighbours, and words that its texts favour.
type world struct {
	random     *rand.Rand
	vocabulary *rand.Zipf
	neighbours [][100]int32
}

func newWorld(entities int) *world {
	random := rand.New(rand.NewPCG(1, 1))
	w := &world{random, rand.NewZipf(random, 1.1, 3, 200_000), make([][100]int32, entities)}
	popularity := rand.NewZipf(random, 1.01, 1000, uint64(20*entities))
	for e := range w.neighbours {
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

func (w *world) title(entity int) string { return name(100*len(w.neighbours) + entity) }

func (w *world) text(entity int) string {
	words := make([]string, 25)
	for i := range words {
		switch draw := w.random.IntN(100); {
		case draw < 1:
			words[i] = w.title(entity)
		case draw < 4:
			words[i] = name(int(w.neighbours[entity][w.random.IntN(20)]))
		case draw < 12:
			words[i] = word(1000 + (entity*31+w.random.IntN(12)*104729)%150_000)
		default:
			words[i] = word(int(w.vocabulary.Uint64()))
		}
	}
	return strings.Join(words, " ")
}

func (w *world) write() {
	table := func(file, header string, rows func(out *bufio.Writer, entity int)) {
		f, err := os.Create(scratch + file)
		check(err)
		out := bufio.NewWriter(f)
		fmt.Fprintln(out, header)
		for entity := range w.neighbours {
			rows(out, entity)
		}
		check(out.Flush())
		check(f.Close())
	}
	table("entities.csv", "id,name", func(out *bufio.Writer, e int) { fmt.Fprintf(out, "e%d,%s\n", e, w.title(e)) })
	table("graph.csv", "subject,relation,object", func(out *bufio.Writer, e int) {
		for i, node := range w.neighbours[e] {
			fmt.Fprintf(out, "e%d,%s,%s\n", e, word(i/10), name(int(node)))
		}
	})
	table("texts.csv", "entity,text", func(out *bufio.Writer, e int) {
		for range 10 {
			fmt.Fprintf(out, "e%d,%s\n", e, w.text(e))
		}
	})
}

func (w *world) predict() {
	m, file, err := core.OpenFile(scratch + "model.takg")
	check(err)
	const tests = 2000
	session, right := m.NewSession(), 0
	var spent time.Duration
	for range tests {
		entity := w.random.IntN(len(w.neighbours))
		text := w.text(entity)
		start := time.Now()
		p, err := session.Predict(text, model.DefaultQuery())
		spent += time.Since(start)
		if check(err); p.Candidates[0].ID == "e"+strconv.Itoa(entity) {
			right++
		}
	}
	fmt.Printf("; a %d MB model; top-1 %.3f; %d µs a prediction with evidence\n", len(file)/1e6, float64(right)/tests, spent.Microseconds()/tests)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
