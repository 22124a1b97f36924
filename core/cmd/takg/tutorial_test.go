//go:build tutorial

package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	codeBlock = regexp.MustCompile("(?s)```(sh|text)\n(.*?)```")
	figures   = regexp.MustCompile(`[\d. ]+`)
)

// TestTutorial runs each sh block of the tutorial with bin/takg. The output must
// hold the first line of the text block that follows, but for its figures.
func TestTutorial(t *testing.T) {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	tutorial, err := os.ReadFile(filepath.Join(root, "docs/tutorial.md"))
	_, unbuilt := os.Stat(filepath.Join(root, "bin/takg"))
	t.Setenv("PATH", filepath.Join(root, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Chdir(t.TempDir())
	if err := errors.Join(err, unbuilt, os.CopyFS("testdata", os.DirFS(filepath.Join(root, "testdata")))); err != nil {
		t.Fatal(err)
	}
	var output string
	for _, block := range codeBlock.FindAllStringSubmatch(string(tutorial), -1) {
		switch language, code := block[1], block[2]; {
		case language == "text":
			if first, _, _ := strings.Cut(code, "\n"); !strings.Contains(figures.ReplaceAllString(output, ""), figures.ReplaceAllString(first, "")) {
				t.Errorf("the tutorial shows\n%sbut the output is\n%s", code, output)
			}
		case strings.HasPrefix(code, "takg serve"):
			checkServing(t, code)
		default:
			output = runBlock(t, code)
		}
	}
	host := httptest.NewServer(http.FileServer(http.Dir("public")))
	defer host.Close()
	checkPage(t, host.URL+"/")
}

// runBlock runs commands in a shell, and moves to the folder that they end in.
func runBlock(t *testing.T, code string) string {
	var folder bytes.Buffer
	var output strings.Builder
	shell := exec.CommandContext(t.Context(), "sh", "-ec", "{\n"+code+"} >&2\npwd")
	shell.Stdout, shell.Stderr = &folder, &output
	if err := shell.Run(); err != nil {
		t.Fatalf("%s%v\n%s", code, err, &output)
	}
	t.Chdir(strings.TrimSpace(folder.String()))
	return output.String()
}

func checkServing(t *testing.T, code string) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	server := exec.CommandContext(ctx, "sh", "-c", "exec "+strings.TrimSpace(code)+" --addr 127.0.0.1:0")
	server.Stderr = t.Output()
	printed, err := server.StdoutPipe()
	if err := errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { stop(); _ = server.Wait() }()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	checkPage(t, regexp.MustCompile(`http://\S+`).FindString(line))
}

// checkPage checks that an address has the page, and beside it the tutorial's model.
func checkPage(t *testing.T, address string) {
	model, err := os.ReadFile("shop.takg")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(fetch(t, address), []byte("<textarea")) || !bytes.Equal(fetch(t, address+"model.takg"), model) {
		t.Errorf("%s does not have the page and shop.takg", address)
	}
}

func fetch(t *testing.T, address string) []byte {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s, %v", address, response.Status, err)
	}
	return body
}
