package main

import (
	"os"
	"strings"
	"testing"
)

func TestAPercentageNeverClaimsCertainty(t *testing.T) {
	for want, got := range map[string]string{
		"99.9%": percent(0.99999, 1), "50.0%": percent(0.5, 1), "99%": percent(0.996, 0), "62%": percent(0.62, 0),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheVersionIsThePackages(t *testing.T) {
	manifest, err := os.ReadFile("../../../package.json")
	if err != nil || !strings.Contains(string(manifest), `"version": "`+version+`"`) {
		t.Errorf("package.json lacks version %s (%v)", version, err)
	}
}
