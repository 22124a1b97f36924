package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"

	"example.com/takg/internal/parallel"
)

// A file is one gzip member, which any browser inflates. Its blocks share no history, and the header's
// extra field lists their lengths, as dictzip's does, so every processor can work on one.
const (
	blockSize = 128 << 10 // inflated

	// indexedHeader has only the flag for an extra field, and names no time or system.
	indexedHeader = "\x1f\x8b\x08\x04\x00\x00\x00\x00\x00\xff"
	indexID       = "TK"
	trailerSize   = 8
)

var littleEndian = binary.LittleEndian

func blocksIn(size int) int { return (size + blockSize - 1) / blockSize }

func blockOf(inflated []byte, i int) []byte {
	return inflated[i*blockSize : min((i+1)*blockSize, len(inflated))]
}

// appendPreamble appends what comes before the index of so many blocks.
func appendPreamble(file []byte, blocks int) []byte {
	file = littleEndian.AppendUint16(append(file, indexedHeader...), uint16(4*blocks+len(indexID)+2))
	return littleEndian.AppendUint16(append(file, indexID...), uint16(4*blocks))
}

// deflateBlocks returns the gzip file of up to model.MaxSize bytes. It is the same at any number of processors.
func deflateBlocks(inflated []byte, level int) []byte {
	blocks := make([][]byte, blocksIn(len(inflated)))
	writers := make([][2]*flate.Writer, parallel.Workers())
	parallel.For(len(blocks), func(worker, i int) {
		// Columns of small numbers repeat only by chance, and are often shorter with no matches at all.
		for way, level := range [...]int{flate.HuffmanOnly, level} {
			if writers[worker][way] == nil {
				writers[worker][way], _ = flate.NewWriter(nil, level) // the level is valid
			}
			if block := deflate(writers[worker][way], blockOf(inflated, i), i == len(blocks)-1); way == 0 || len(block) < len(blocks[i]) {
				blocks[i] = block
			}
		}
	})
	head := appendPreamble(nil, len(blocks))
	for _, block := range blocks {
		head = littleEndian.AppendUint32(head, uint32(len(block)))
	}
	trailer := littleEndian.AppendUint32(littleEndian.AppendUint32(nil, crc32.ChecksumIEEE(inflated)), uint32(len(inflated)))
	return bytes.Join(slices.Concat([][]byte{head}, blocks, [][]byte{trailer}), nil)
}

// deflate ends a block on a whole byte. Writing to memory cannot fail.
func deflate(writer *flate.Writer, data []byte, isLast bool) []byte {
	var block bytes.Buffer
	writer.Reset(&block)
	_, _ = writer.Write(data)
	if isLast {
		_ = writer.Close()
	} else {
		_ = writer.Flush()
	}
	return block.Bytes()
}

// inflateBlocks succeeds only if the file is indexed, sound, and inflates to size.
func inflateBlocks(file []byte, size int) (inflated []byte, ok bool) {
	blocks, trailer := split(file, blocksIn(size)), file[len(file)-trailerSize:]
	if len(blocks) == 0 || int(littleEndian.Uint32(trailer[4:])) != size {
		return nil, false
	}
	inflated = make([]byte, size)
	readers := parallel.PerWorker(func() io.Reader { return flate.NewReader(nil) })
	sound := make([]bool, len(blocks))
	parallel.For(len(blocks), func(worker, i int) {
		reader, source, ending := readers[worker], bytes.NewReader(blocks[i]), io.ErrUnexpectedEOF
		if i == len(blocks)-1 {
			ending = io.EOF
		}
		_ = reader.(flate.Resetter).Reset(source, nil)
		if _, err := io.ReadFull(reader, blockOf(inflated, i)); err == nil {
			more, err := reader.Read(make([]byte, 1))
			sound[i] = more == 0 && errors.Is(err, ending) && source.Len() == 0
		}
	})
	return inflated, !slices.Contains(sound, false) && littleEndian.Uint32(trailer) == crc32.ChecksumIEEE(inflated)
}

// split returns a file's blocks, or none unless it has an index of so many that covers it.
func split(file []byte, count int) [][]byte {
	rest, found := bytes.CutPrefix(file[:len(file)-trailerSize], appendPreamble(nil, count))
	if !found || len(rest) < 4*count {
		return nil
	}
	index, rest := rest[:4*count], rest[4*count:]
	blocks := make([][]byte, count)
	for i := range blocks {
		length := littleEndian.Uint32(index[4*i:])
		if uint64(length) > uint64(len(rest)) {
			return nil
		}
		blocks[i], rest = rest[:length], rest[length:]
	}
	if len(rest) > 0 {
		return nil
	}
	return blocks
}
