package cluster

import (
	"math"
	"slices"
	"testing"
)

// The expected values are scikit-learn's normalized_mutual_info_score.
func TestNMI(t *testing.T) {
	for _, c := range []struct {
		a, b []int
		want float64
	}{
		{[]int{0, 0, 1, 1}, []int{1, 1, None, None}, 1},
		{[]int{0, 0, 1, 1}, []int{0, 1, 0, 1}, 0},
		{[]int{0, 0, 0, 1, 1, 1}, []int{0, 0, 1, 1, 2, 2}, 0.515804},
	} {
		if got := NMI(c.a, c.b); math.Abs(got-c.want) > 1e-6 {
			t.Errorf("NMI(%v, %v) = %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestRefiningLosesNoCluster(t *testing.T) {
	if got, want := unlessFewer([]int{0, 0, 0, 1, 0}, []int{0, 0, 1, 2, None}), []int{0, 0, 1, 2, None}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestQuickLog(t *testing.T) {
	for x := 1.0; x < 1e6; x *= 1.07 {
		if got := float64(quickLog(float32(x))); math.Abs(got-math.Log(x)) > 0.006 {
			t.Fatalf("quickLog(%v) = %v", x, got)
		}
	}
}
