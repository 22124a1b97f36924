package graph

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// AppendKey appends what the spellings of a name share. They may differ in case, in the accents
// of Latin letters, and in _ for a space. The marks of other scripts tell words apart, and stay.
func AppendKey(key []byte, name string) []byte {
	start := len(key)
	for at, r := range name {
		if r >= utf8.RuneSelf {
			if parts := norm.NFD.PropertiesString(name[at:]).Decomposition(); len(parts) > 0 && (parts[0]|0x20)-'a' < 26 {
				r = rune(parts[0])
			}
		}
		switch {
		case r == '_':
			key = append(key, ' ')
		case 'A' <= r && r <= 'Z':
			key = append(key, byte(r)|0x20)
		case r < utf8.RuneSelf:
			key = append(key, byte(r))
		case 0x300 <= r && r <= 0x36F && len(key) > start && key[len(key)-1] < utf8.RuneSelf: // an accent typed apart
		default:
			key = utf8.AppendRune(key, unicode.ToLower(unicode.ToUpper(r)))
		}
	}
	return key
}

// Key is AppendKey for a map.
func Key(name string) string {
	var room [64]byte
	return string(AppendKey(room[:0], name))
}
