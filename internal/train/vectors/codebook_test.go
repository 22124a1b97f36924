package vectors

import (
	"math"
	"testing"

	"example.com/takg/internal/runtime/embedding"
)

func TestACodebookFindsWhatPlainCosinesDo(t *testing.T) {
	const first, count, least = 5000, 23, 0.2
	table := &English().Table
	book := NewCodebook(table.Codes[first*len(embedding.Code{}):][:count*len(embedding.Code{})])
	found := 0
	for row := range int32(1000) {
		code, want := table.Code(row), false
		for i := range int32(count) {
			other := table.Code(first + i)
			want = want || float64(code.Dot(other)) > least*math.Sqrt(float64(code.Dot(code)*other.Dot(other)))
		}
		if got := book.HasNear(code, least); got != want {
			t.Errorf("row %d is near: %v, want %v", row, got, want)
		} else if got {
			found++
		}
	}
	if found == 0 || found == 1000 {
		t.Errorf("%d of 1000 words are near, which tests nothing", found)
	}
}
