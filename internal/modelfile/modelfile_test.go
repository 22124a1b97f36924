package modelfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/takg/core/model"
)

func gzipped(data []byte) []byte {
	var file bytes.Buffer
	writer := gzip.NewWriter(&file)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return file.Bytes()
}

func TestAFileThatInflatesWithoutEndTakesLittleMemory(t *testing.T) {
	zeros := bytes.Repeat(gzipped(make([]byte, 8<<20)), 256) // gzip members join
	for want, file := range map[error][]byte{
		model.ErrForeign: zeros,
		ErrTooLarge:      slices.Concat(gzipped([]byte("\x93\xa4takg\x01")), zeros),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(file)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, want) || taken > 32<<20 {
			t.Errorf("got %v after %d bytes, want %v", err, taken, want)
		}
	}
}

func TestAModelThatCompressesUnusuallyWellComesBack(t *testing.T) {
	file, err := os.ReadFile("../../testdata/formats/1.takg")
	if err != nil {
		t.Fatal(err)
	}
	m, err := Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	m.About.Title = strings.Repeat("a", 1<<20)
	if file, err = Encode(m); err != nil {
		t.Fatal(err)
	}
	if read, err := Decode(file); err != nil || read.About.Title != m.About.Title {
		t.Errorf("it reads back as another model: %v", err)
	}
}

func TestBlocksInflateAsAnyGzipReaderWould(t *testing.T) {
	for _, size := range []int{1, blockSize - 1, blockSize, blockSize + 1, 3 * blockSize} {
		data := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data[:size/2])
		file := deflateBlocks(data, gzip.BestSpeed)
		reader, err := gzip.NewReader(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		reader.Multistream(false) // as in a browser
		if streamed, err := io.ReadAll(reader); err != nil || !bytes.Equal(streamed, data) {
			t.Errorf("%d bytes stream back as %d others: %v", size, len(streamed), err)
		}
		if inflated, ok := inflateBlocks(file, size); !ok || !bytes.Equal(inflated, data) {
			t.Errorf("%d bytes come back as %d others", size, len(inflated))
		}
	}
}

func TestBlocksRefuseWhatAnyGzipReaderWould(t *testing.T) {
	data := bytes.Repeat([]byte("takg"), blockSize/2)
	file := deflateBlocks(data, gzip.BestSpeed)
	for at := range file {
		damaged := slices.Clone(file)
		damaged[at] ^= 1 << (at % 8)
		if inflated, ok := inflateBlocks(damaged, len(data)); ok {
			if streamed, _, err := inflate(damaged, len(data)); err != nil || !bytes.Equal(inflated, streamed) {
				t.Errorf("damage at byte %d of %d passes: %v", at, len(file), err)
			}
		}
	}
}
