// Package modelfile turns a model into the bytes of its file, which is gzipped, and back.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"

	"example.com/takg/core/model"
)

var (
	// ErrTooLarge means that a model is past model.MaxSize.
	ErrTooLarge  = fmt.Errorf("the model is over the limit of %d MiB, uncompressed", model.MaxSize>>20)
	errTruncated = fmt.Errorf("%w: the file is truncated; copy or download it again", model.ErrCorrupt)
)

const (
	headerSize = 8 // holds the magic number and the format
	usualRatio = 8 // models inflate about twofold
)

// CheckHeader reads the start of a file, and fails if it is not a model of a format that Decode reads.
func CheckHeader(file io.Reader) error {
	reader, err := gzip.NewReader(file)
	if err != nil {
		return model.ErrForeign
	}
	header, err := io.ReadAll(io.LimitReader(reader, headerSize))
	if err != nil {
		return damaged(err)
	}
	if _, err := model.Read(header); errors.Is(err, model.ErrForeign) || errors.Is(err, model.ErrNewer) {
		return err
	}
	return nil
}

// Decode reads a model from the bytes of its file.
func Decode(file []byte) (*model.Model, error) {
	const leastGzip = 18
	if len(file) < leastGzip && bytes.HasPrefix(file, []byte("\x1f\x8b")) {
		return nil, errTruncated
	}
	if err := CheckHeader(bytes.NewReader(file)); err != nil {
		return nil, err
	}
	// A gzip file ends with its inflated size, which is only a hint until its checksum has passed.
	room := min(int(binary.LittleEndian.Uint32(file[len(file)-4:])), usualRatio*len(file), model.MaxSize)
	if inflated, ok := inflateBlocks(file, room); ok {
		return model.Read(inflated)
	}
	// A file that JavaScript saved has no index, and a damaged one needs its fault named.
	inflated, size, err := inflate(file, room)
	if err == nil && size > room {
		inflated, _, err = inflate(file, size)
	}
	if err != nil {
		return nil, err
	}
	return model.Read(inflated)
}

// inflate keeps up to room bytes and only counts the rest, so that a file past the limit takes no memory.
func inflate(file []byte, room int) (kept []byte, size int, err error) {
	reader, _ := gzip.NewReader(bytes.NewReader(file)) // the header has been checked
	buffer := bytes.NewBuffer(make([]byte, 0, room+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(reader, int64(room))); err != nil {
		return nil, 0, damaged(err)
	}
	rest, err := io.Copy(io.Discard, io.LimitReader(reader, int64(model.MaxSize+1-room)))
	if err != nil {
		return nil, 0, damaged(err)
	}
	if size = buffer.Len() + int(rest); size > model.MaxSize {
		return nil, 0, ErrTooLarge
	}
	return buffer.Bytes(), size, nil
}

func damaged(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return fmt.Errorf("%w: %w", model.ErrCorrupt, err)
}

// Encode returns the bytes of a model's file.
func Encode(m *model.Model) ([]byte, error) {
	inflated, err := m.Marshal()
	if err != nil {
		return nil, err
	}
	if len(inflated) > model.MaxSize {
		return nil, fmt.Errorf("%w; set a size budget", ErrTooLarge)
	}
	return deflateBlocks(inflated, compressionFor(len(inflated))), nil
}

// compressionFor gives the best level to a model that is small enough for a page.
// It takes four times as long as the other, to save about 1%.
func compressionFor(size int) (level int) {
	if size <= 20<<20 {
		return gzip.BestCompression
	}
	return 7
}
