package lexicon

// Find is Phrase, but adds nothing. It gives Unknown for a phrase that is new, or has an Unknown word.
func (b *Builder) Find(words []uint32) uint32 {
	term := words[0]
	for _, word := range words[1:] {
		phrase, known := b.phrases[[2]uint32{term, word}]
		if !known {
			return Unknown
		}
		term = phrase
	}
	return term
}
