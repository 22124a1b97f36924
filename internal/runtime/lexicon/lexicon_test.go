package lexicon

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func build(t rapid.TB, phrases ...string) *Lexicon {
	var b Builder
	words := strings.Fields(strings.Join(phrases, " "))
	slices.Sort(words)
	words = slices.Compact(words)
	for i, word := range words {
		b.AddWord(word, uint32(i), 0)
	}
	for _, phrase := range phrases {
		var terms []uint32
		for word := range strings.FieldsSeq(phrase) {
			terms = append(terms, uint32(slices.Index(words, word)))
		}
		term := b.Phrase(terms)
		b.Traits[term] = byte(NewTrait(0, 0, true))
	}
	l, _, err := b.Subset(func(uint32) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return &l
}

func mentionsIn(l *Lexicon, source string) (found []string) {
	var r Reading
	l.Read(&r, source)
	for _, m := range r.Mentions {
		found = append(found, l.Spell(m.Term))
	}
	return found
}

func TestMentions(t *testing.T) {
	l := build(t, "knives out", "the dark knight", "nolan", "нолан", "lanterns", "x200")
	for source, want := range map[string]string{
		"The Dark Knight": "the dark knight, the dark, the, dark, knight",
		"#knivesout":      "knives out",
		"#KnivesOut":      "knives out, knives, out",
		"#knivesinside":   "knives",
		"Nolans Ноланом":  "nolan, нолан",
		"lantern x2001":   "lanterns",
	} {
		if got := strings.Join(mentionsIn(l, source), ", "); got != want {
			t.Errorf("%q mentions %q, want %q", source, got, want)
		}
	}
}

func TestALongTextRegroupsOnlyWhatStandsOut(t *testing.T) {
	l := build(t, "nightowl", "night", "owl", "so", "rocky 2", "two")
	for _, word := range []string{"night", "owl", "so", "two"} {
		l.Traits[l.Word(word)] = byte(NewTrait(0, 6, false))
	}
	l.IndexNames([]string{"Nightowl", "Rocky 2"})
	filler := strings.Repeat("so ", longText)
	for source, want := range map[string]string{
		"night owl": "nightowl", filler + "Night owl": "nightowl", filler + "night Owl so": "nightowl", "night-owl " + filler: "nightowl",
		filler + "rocky two": "rocky 2", filler + "night owl": "",
	} {
		isName := func(found string) bool { return found == "nightowl" || found == "rocky 2" }
		if got := strings.Join(slices.DeleteFunc(mentionsIn(l, source), func(found string) bool { return !isName(found) }), ""); got != want {
			t.Errorf("%q names %q, want %q", source, got, want)
		}
	}
}

func TestEveryOneLetterSlipIsCorrected(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SampledFrom([]string{"[a-z]", "[а-и]"}).Draw(t, "letters")
		word := []rune(rapid.StringMatching(letters+"{9,12}").Draw(t, "word"))
		at := rapid.IntRange(1, len(word)-3).Draw(t, "at")
		other := []rune(rapid.StringMatching(letters).Draw(t, "other"))
		slip := rapid.SampledFrom([][]rune{{word[at+1]}, {word[at+1], word[at]}, {other[0], word[at+1]}, {other[0], word[at], word[at+1]}}).Draw(t, "slip")
		typed := string(slices.Concat(word[:at], slip, word[at+2:]))
		if found := mentionsIn(build(t, string(word)), typed); !slices.Equal(found, []string{string(word)}) {
			t.Fatalf("%q mentions %q", typed, found)
		}
	})
}

func TestOnlyItsOwnWordsAreFound(t *testing.T) {
	key := rapid.StringMatching("[ab]{1,10}")
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(key).Draw(t, "words")
		l := build(t, words...)
		for _, word := range append(rapid.SliceOf(key).Draw(t, "others"), words...) {
			if term := l.Word(word); (term != Unknown) != slices.Contains(words, word) || term != Unknown && l.Spell(term) != word {
				t.Fatalf("%q has the term %d", word, term)
			}
		}
	})
}
