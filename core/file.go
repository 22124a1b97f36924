package core

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/pgzip"
	"github.com/natefinch/atomic"

	"example.com/takg/core/model"
)

// Open reads a model file.
func Open(path string) (*model.Model, error) {
	m, _, err := OpenFile(path)
	return m, err
}

// OpenFile reads a model file, and also returns its bytes.
func OpenFile(path string) (*model.Model, []byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > model.MaxSize {
		return nil, nil, fmt.Errorf("%s: %w", path, errTooLarge)
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	m, err := Load(file)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, file, nil
}

var (
	errTooLarge  = fmt.Errorf("the model is over the limit of %d MiB, uncompressed", model.MaxSize>>20)
	errTruncated = fmt.Errorf("%w: the file is truncated; copy or download it again", model.ErrCorrupt)
)

// Load reads a model from the bytes of its file.
func Load(file []byte) (*model.Model, error) {
	reader, err := gzip.NewReader(bytes.NewReader(file))
	if errors.Is(err, io.ErrUnexpectedEOF) && bytes.HasPrefix(file, []byte("\x1f\x8b")) {
		return nil, errTruncated
	} else if err != nil {
		return nil, model.ErrForeign
	}
	// A gzip file ends with its inflated size, which is only a hint until its checksum has passed.
	hint := min(int(binary.LittleEndian.Uint32(file[len(file)-4:])), 8*len(file))
	inflated := bytes.NewBuffer(make([]byte, 0, hint+bytes.MinRead))
	size, err := inflated.ReadFrom(io.LimitReader(reader, model.MaxSize+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errTruncated
	case err != nil:
		return nil, fmt.Errorf("%w: %w", model.ErrCorrupt, err)
	case size > model.MaxSize:
		return nil, errTooLarge
	}
	return model.Read(inflated.Bytes())
}

// Encode returns the bytes of a model's file.
func Encode(m *model.Model) ([]byte, error) {
	inflated, err := m.Marshal()
	if err != nil {
		return nil, err
	}
	if len(inflated) > model.MaxSize {
		return nil, fmt.Errorf("%w; set a size budget", errTooLarge)
	}
	var file bytes.Buffer
	// It compresses blocks of a fixed size on every processor, so the bytes do not depend on their number.
	writer, _ := pgzip.NewWriterLevel(&file, compressionFor(len(inflated))) // the level is valid
	writer.ModTime = time.Unix(0, 0)                                        // which means none
	_, err = writer.Write(inflated)
	err = errors.Join(err, writer.Close())
	return file.Bytes(), err
}

// compressionFor gives the best level to a model that is small enough for a page.
// It takes four times as long as the other, to save about 1%.
func compressionFor(size int) (level int) {
	if size <= 20<<20 {
		return gzip.BestCompression
	}
	return 7
}

// Save writes a model file. If it fails or is interrupted, any old file stays whole.
func Save(path string, m *model.Model) error {
	file, err := Encode(m)
	if err != nil {
		return err
	}
	_, missing := os.Stat(path)
	if err := atomic.WriteFile(path, bytes.NewReader(file)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if missing != nil {
		// A temporary file is private, and a web server could not read it.
		return os.Chmod(path, 0o644) //nolint:gosec // a model is made to be published
	}
	return nil
}
