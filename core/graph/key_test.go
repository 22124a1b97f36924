package graph_test

import (
	"testing"

	"example.com/takg/core/graph"
)

func TestKey(t *testing.T) {
	for name, want := range map[string]string{
		"Pedro_Almodóvar": "pedro almodovar", "ALMODO\u0301VAR": "almodovar", "Trần": "tran", "C++": "c++", "a≠b": "a≠b", "МОЙ": "мой", "ガス": "ガス", "": "",
	} {
		if got := graph.Key(name); got != want {
			t.Errorf("the key of %q is %q, want %q", name, got, want)
		}
	}
}
