package text

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func keysOf(source string) []string {
	var tokens Tokens
	tokens.Split(source)
	keys := []string{}
	for i := range tokens.List {
		keys = append(keys, strings.Clone(tokens.Key(i)))
	}
	return keys
}

func TestKeys(t *testing.T) {
	for source, want := range map[string]string{
		"Amélie AMELIE Ame\u0301lie":                         "amelie amelie amelie",
		"Nolan's Nolan’s NOLAN'S":                            "nolan nolan nolan",
		"the Coens' film":                                    "the coens film",
		"don't O'Brien l'amour":                              "dont o brien l amour",
		"#KnivesOut #AStarIsBorn":                            "knives out a star is born",
		"#McQueen McQueen iPhone":                            "mcqueen mcqueen iphone",
		"10,000 B.C. and 1,2 or 3.5":                         "10000 bc and 1 2 or 3 5",
		"C++ C# S21+ a+b + c #":                              "c plus plus c sharp s21 plus a b c",
		"Fast & Furious™":                                    "fast and furious",
		"Spider-Man🕷️returns":                                "spider man returns",
		"Straße Søren Łódź ﬁlm ＡＢＣ":                          "strasse soren lodz film abc",
		"Ёжик в тумане":                                      "ежик в тумане",
		"千と千尋のDVD":                                           "千 と 千 尋 の dvd",
		"ｶﾞ ガ カ":                                             "カ\u3099 カ\u3099 カ",
		"soft\u00adware\xffnext\x00 ":                        "software next",
		"":                                                   "",
		"Gr&uuml;n &amp; S&#246;hne&nbsp;x &bogus; &#x8A9E;": "grun and sohne x and bogus 語",
		"/Night%20Owl/caf%C3%A9 50%50 100%effective":         "night owl cafe 50 50 100 effective",
		"<p><a href=\"x\">Owl</a><br/>a <Night Owl> b < a >": "owl a night owl b a",
		"Ｃ＋＋17 C#で order#12 2+2":                             "c plus plus 17 c sharp て\u3099 order 12 2 2",
		"\u200eThis\u200btle\u2060down\ufeff Zing¹ زمـــردة": "thistledown zing 1 زمردة",
		"\u1103\u1161\u11af\u110c\u116e":                     "달 주",
	} {
		if got := strings.Join(keysOf(source), " "); got != want {
			t.Errorf("%q has the keys %q, want %q", source, got, want)
		}
	}
}

func TestShapesAndMarks(t *testing.T) {
	var tokens Tokens
	tokens.Split(`Samuel L. Jackson's "Up" - wow. OK, 300`)
	type seen struct {
		shape  Shape
		before Mark
		opens  bool
	}
	var got []seen
	for _, token := range tokens.List {
		got = append(got, seen{token.Shape, token.Before, token.Opens})
	}
	want := []seen{
		{Capital, Space, true}, {Capital, Space, false}, {Capital, Space, false}, {Capital, Quote, false},
		{Lower, Quote, false}, {Upper, Space, true}, {Caseless, Comma, false},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPrivateWords(t *testing.T) {
	for source, want := range map[string]string{
		"write to jo.doe@mail.example today":                                          "write to today",
		"see https://x.example/u?token=abc&to=jo today":                               "see https x example u today",
		"see x.example/jo%40mail.example or jo&#64;mail.example, jo%2540mail.example": "see or",
		"ask jo [at] mail (dot) example first":                                        "ask first",
		"and/or what?really":                                                          "and or what really",
		"ask @someone first":                                                          "ask first",
		"call +44 (0)20 7946-0958 now":                                                "call now",
		"order 4471902, or AB-99812":                                                  "order or ab",
		"in 2009 it made 300 look like 10,000":                                        "in 2009 it made 300 look like",
		"電話０３１２３４５６７８":                                                                "電 話",
		"اتصل ٠١٢٣٤٥٦٧٨٩":                                                             "اتصل",
	} {
		var tokens Tokens
		tokens.Split(source)
		tokens.MarkPrivate(source)
		var public []string
		for i, token := range tokens.List {
			if !token.Private {
				public = append(public, tokens.Key(i))
			}
		}
		if got := strings.Join(public, " "); got != want {
			t.Errorf("%q leaves %q, want %q", source, got, want)
		}
	}
}

// checkSplit holds for any text at all.
func checkSplit(t rapid.TB, source string) {
	var tokens Tokens
	var offsets Offsets
	tokens.Split(source)
	tokens.MarkPrivate(source)
	offsets.Reset(source)
	var previous int32
	for i, token := range tokens.List {
		if token.Start < previous || token.End <= token.Start || int(token.End) > len(source) || token.Hash != Hash(tokens.Key(i)) {
			t.Fatalf("word %d of %q is %+v", i, source, token)
		}
		if want := len(utf16.Encode([]rune(source[:token.End]))); offsets.UTF16(token.End) != want {
			t.Fatalf("word %d of %q ends at unit %d, want %d", i, source, offsets.UTF16(token.End), want)
		}
		previous = token.End
	}
	var slow Tokens
	for s := slow.start(source); s.at < len(source); {
		s.step()
	}
	if tokens.Split(source); !slices.Equal(spellOut(&tokens), spellOut(&slow)) {
		t.Fatalf("%q splits into %v, and without the short cut into %v", source, spellOut(&tokens), spellOut(&slow))
	}
}

func spellOut(tokens *Tokens) (words []string) {
	for i, token := range tokens.List {
		words = append(words, fmt.Sprint(tokens.Key(i), token.Start, token.End, token.Shape, token.Before, token.Opens, token.Hashtag))
	}
	return words
}

func TestAnyText(t *testing.T) {
	pieces := []string{" ", " ", "a", "s", "Mc", "B", "é", "ß", "'", "’", ".", ",", "#", "@", "&", "+", "-", "\"", "000", "1", "語", "ア", "ﷺ", "ө", "\u0301", "😀", "\xff", "\n", "%", "%20", "%C3", "%A9", "&amp;", "&#", ";", "<b>", "<", ">", "\u1103", "\u1161", "\u200b", "¹", "＋", "=", "/"}
	rapid.Check(t, func(t *rapid.T) {
		checkSplit(t, strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""))
	})
}

func FuzzSplit(f *testing.F) {
	f.Add("Nolan's #KnivesOut, 10,000 B.C. 😀 千と a@b.c")
	f.Fuzz(func(t *testing.T, source string) { checkSplit(t, source) })
}
