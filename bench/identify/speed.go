//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"example.com/takg/bench/stopwatch"
	"example.com/takg/core"
	"example.com/takg/core/model"
)

func speed() {
	in, test := fold0()
	fmt.Println("Training with facts and background, from files to a model")
	peer := stopwatch.Run(exec.Command("/usr/bin/python3", "bench/identify/peer.py", in.Entities[0], in.Graphs[0], in.Background[0], in.Texts[0], test.save("test")[0]))
	var seconds, top1 float64
	_, err := fmt.Sscan(peer.Output, &seconds, &top1)
	check(err)
	report("scikit-learn, TF-IDF and LinearSVC", "%.1f s  %d MB  top-1 %.3f", seconds, peer.Megabytes, top1)
	ours := stopwatch.Run(exec.Command("bin/takg", "train", "--entities", in.Entities[0], "--graph", in.Graphs[0],
		"--background", in.Background[0], "--texts", in.Texts[0], "-o", scratch+"fold0.takg"))
	report("takg train", "%.1f s  %d MB  %.1f×", ours.Seconds, ours.Megabytes, seconds/ours.Seconds)
	timeLibrary(test.texts())
	timeBatch(test)
}

func timeLibrary(texts []string) {
	fmt.Println("Predicting in Go, top 5")
	session, words := must(core.Open(scratch+"fold0.takg")).NewSession(), strings.Fields(strings.Join(texts, " "))
	for _, length := range []int{10, 25, 5000} {
		var cut []string
		for part := range slices.Chunk(words[:len(words)/length*length], length) {
			cut = append(cut, strings.Join(part, " "))
		}
		each := func(evidence int) float64 {
			const rounds = 5
			start := time.Now()
			for _, text := range slices.Repeat(cut, rounds) {
				must(session.Predict(text, model.Query{Top: 5, Evidence: evidence}))
			}
			return float64(time.Since(start).Microseconds()) / rounds / float64(len(cut))
		}
		bare := each(0)
		report(fmt.Sprint(length, " words"), "%.1f µs (%.2f a word), and %.1f with evidence", bare, bare/float64(length), each(10))
	}
}

// timeBatch needs the fastText model that bench/predict.ts trains.
func timeBatch(test table) {
	fmt.Println("Predicting a table on the command line, top 5, one thread each")
	test.rows = slices.Repeat(test.rows, 30)
	lines := scratch + "batch.txt"
	check(os.WriteFile(lines, []byte(strings.ToLower(strings.Join(test.texts(), "\n"))), 0o600))
	peer := stopwatch.Run(exec.Command("fasttext", "predict-prob", scratch+"fasttext.bin", lines, "5"))
	report("fastText", "%.1f µs a text", 1e6*peer.Seconds/float64(len(test.rows)))
	for _, evidence := range []string{"0", "10"} {
		command := exec.Command("bin/takg", "predict", "-m", scratch+"fold0.takg", "--json", "--evidence", evidence, "--input", test.save("batch")[0])
		command.Env, command.Stdout = append(os.Environ(), "GOMAXPROCS=1"), must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
		ours := stopwatch.Run(command)
		report("takg --json --evidence "+evidence, "%.1f µs a text  %.1f×", 1e6*ours.Seconds/float64(len(test.rows)), peer.Seconds/ours.Seconds)
	}
}
